import { unknown } from '../trace.ts';
import { either, type Rule, runs, runsGit } from './rule.ts';

export const gitRules: readonly Rule[] = [
  {
    name: 'force-push',
    decision: 'deny',
    when: runsGit(
      'push',
      ({ has, operands }) =>
        has('-f --force --force-with-lease --mirror') || operands.some(ref => ref.startsWith('+')),
      '-o --push-option --repo',
    ),
    reason: "A force push can destroy other people's commits. Push a new commit or a new branch.",
    examples: () => ({
      matches: [
        'git push --force',
        'git push origin main -uf',
        'git -C . push origin +main',
        'git push --force-w',
      ],
      ignores: ['git push', 'git push --follow-tags', 'git commit -m "never git push --force"'],
    }),
  },
  {
    name: 'hard-reset',
    decision: 'deny',
    when: either(
      runsGit('reset', ({ has }) => has('--hard')),
      runsGit('checkout', ({ has }) => has('-f --force'), '-b -B'),
      runsGit(
        'switch',
        ({ has, given }) => has('-f --discard-changes') || given.includes('--force'),
        '-c -C',
      ),
      runsGit('read-tree', ({ has }) => has('--reset') && has('-u')),
      runsGit('checkout-index', ({ has }) => has('-f --force')),
    ),
    reason:
      'This throws away uncommitted work. Use "git stash", or "git restore" on the files that you mean.',
    examples: () => ({
      matches: [
        'git reset --hard',
        'git reset HEAD~1 --har',
        'git checkout -f main',
        'git switch --discard-changes main',
      ],
      ignores: ['git reset --soft HEAD~1', 'git reset src/a.ts', 'git checkout -bfix'],
    }),
  },
  {
    name: 'git-clean',
    decision: 'deny',
    when: runsGit(
      'clean',
      ({ has }) => !has('-n --dry-run -h --help') || has('--no-dry-run'),
      '-e --exclude',
    ),
    reason:
      'This deletes files that git cannot bring back. List them with "git clean -n", then remove the ones that you made.',
    examples: () => ({
      matches: ['git clean -fdx', 'git clean -e -n -f', 'git -c clean.requireForce=false clean'],
      ignores: ['git clean -nd', 'git clean --dry-run', 'npm run clean'],
    }),
  },
  {
    name: 'git-push',
    decision: 'ask',
    when: either(
      runsGit(
        'push',
        ({ has }) => !has('-n --dry-run -h --help') || has('--no-dry-run'),
        '-o --push-option --repo',
      ),
      runs(
        /^git$/,
        ({ args }) =>
          args[0] === 'send-pack' || (/^(subtree|lfs)$/.test(args[0] ?? '') && args.includes('push')),
      ),
    ),
    reason: 'A push leaves this machine and cannot be taken back.',
    examples: () => ({
      matches: ['git push', 'git -c a=b push -u origin topic', 'git subtree push --prefix dist origin pages'],
      ignores: ['git push --dry-run', 'git stash push', 'git pull'],
    }),
  },
  {
    name: 'git-history',
    decision: 'ask',
    when: either(
      runsGit('branch', ({ has }) => has('-D') || (has('-d --delete') && has('-f --force'))),
      runsGit('stash', ({ operands }) => /^(drop|clear)$/.test(operands[0] ?? '')),
      runsGit('reflog', ({ operands }) => /^(expire|delete)$/.test(operands[0] ?? '')),
      runsGit('worktree', ({ operands, has }) => operands[0] === 'remove' && has('-f --force')),
      runsGit('update-ref', ({ has }) => has('-d')),
      runsGit('gc', ({ values }) => values('--prune').length > 0),
      runsGit('stash', ({ has }) => has('-a --all')),
      runs(/^git$/, ({ args }) => /^(filter-branch|filter-repo|prune)$/.test(args[0] ?? '')),
      runsGit(
        'reset',
        ({ operands, has }) => !has('--soft --mixed') && operands.some(each => each.startsWith(unknown)),
      ),
    ),
    reason: 'This can lose commits or changes that are kept nowhere else.',
    examples: () => ({
      matches: [
        'git branch -D topic',
        'git stash clear',
        'git reflog expire --all',
        'git filter-branch',
        'git reset $MODE',
      ],
      ignores: ['git branch -d topic', 'git stash pop', 'git reflog', 'git gc'],
    }),
  },
];
