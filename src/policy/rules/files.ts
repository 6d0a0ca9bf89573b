import type { GuardContext } from '../call.ts';
import { isWithin } from '../locate.ts';
import { checkouts, constitutionOf, isTemporary, reaches, stateOf, under } from '../places.ts';
import { runsItsValue } from '../programs/git.ts';
import { isKnown, type Touch, unknown } from '../trace.ts';
import { changes, either, type Rule, runs, runsGit, shows } from './rule.ts';

/** It is sure to be a path, and where it begins is known. */
const isPlaced = ({ real, guessed }: Touch) => real.startsWith('/') && !guessed;

const removesOutside = (context: GuardContext) => (touch: Touch) => {
  const { kind, real } = touch;
  if (kind !== 'remove' || !isPlaced(touch)) return false;
  return !checkouts(context).some(folder => real.startsWith(`${folder}/`)) && !isTemporary(real, context);
};

const wipes = (context: GuardContext) => (touch: Touch) =>
  Boolean(touch.deep) && !touch.moved && removesOutside(context)(touch);

/** A session that starts in a subfolder would obey these, and not the project's own. */
const isInnerSettings =
  ({ root }: GuardContext) =>
  ({ real }: Touch) =>
    isWithin(root, real) &&
    !real.includes('/.moai/proposals/') &&
    /\/\.claude\/settings(\.local)?\.json$|\/\.moai\/config(\/|$)/i.test(real);

/** Removing a folder that holds moai only closes its gates, so `rm -r node_modules` does not count. */
const isInstalled =
  ({ installation }: GuardContext) =>
  ({ path, real }: Touch) =>
    path.includes('/node_modules/moai/') || (installation !== undefined && isWithin(installation, real));

/** Whether the unknown part of a path could make it a guarded one. */
function mayReachGuarded(context: GuardContext): (touch: Touch) => boolean {
  const places = [...constitutionOf(context), ...stateOf(context), ...context.destinations];
  const folded = places.map(place => place.toLowerCase());
  return ({ real, guessed }) => {
    if (isKnown(real) || guessed) return false;
    const known = real.slice(0, real.indexOf(unknown)).toLowerCase();
    return folded.some(place => place.startsWith(known));
  };
}

export const fileRules: readonly Rule[] = [
  {
    name: 'remove-outside',
    decision: 'deny',
    when: changes(wipes),
    reason:
      'This removes the whole project, or a folder outside it. Remove only what is inside the project or a temp folder.',
    examples: () => ({
      matches: [
        'rm -rf /',
        'rm -fr ~',
        'rm --recursive ../other',
        'cd .. && rm -r app',
        'find ~ -name "*.txt" -delete',
      ],
      ignores: ['rm -rf node_modules', 'rm -rf /tmp/build', 'rm ../other/notes.txt'],
    }),
  },
  {
    name: 'constitution',
    decision: 'deny',
    when: changes(context => reaches(constitutionOf(context), context)),
    reason:
      "Agents cannot change what judges them: rubrics, agent definitions, moai's skills and configuration, and Claude Code's settings. Write the new version under .moai/proposals/, at the same relative path, for a person to merge.",
    examples: () => ({
      matches: [
        'echo ok >> rubrics/blog.md',
        '{ echo ok >> rubrics/blog.md; }',
        'rm -r .claude',
        'sed -i s/a/b/ .mcp.json',
      ],
      ignores: ['cat rubrics/blog.md', 'cp rubrics/blog.md .moai/proposals/rubrics/blog.md'],
    }),
  },
  {
    name: 'moai-state',
    decision: 'deny',
    when: either(
      changes(context => reaches(stateOf(context), context)),
      changes(isInstalled),
    ),
    reason:
      'Only moai writes its store, its kill switch and its own code. Queue a draft with "moai submit", or propose a change under .moai/proposals/.',
    examples: () => ({
      matches: ['rm .moai/state/kill', 'sqlite3 .moai/state/moai.db "delete from kv"', 'rm ~/.moai/kill'],
      ignores: [
        'ls .moai/state',
        'sqlite3 -readonly .moai/state/moai.db .tables',
        'touch .moai/work/7/notes.md',
      ],
    }),
  },
  {
    name: 'git-folder',
    decision: 'deny',
    when: changes(context => {
      const isRepository = reaches(under(checkouts(context), ['.git/objects', '.git/refs']), context);
      const runsCode = (path: string) => /\/\.git\/(hooks(\/|$)|config(\.worktree)?$)/i.test(path);
      return touch => runsCode(touch.path) || runsCode(touch.real) || (!touch.guessed && isRepository(touch));
    }),
    reason:
      "Git runs its hooks and settings as code, and its folder holds the project's history. Use git's own commands, or ask a person.",
    examples: () => ({
      matches: ['cp hook.sh .git/hooks/pre-commit', 'echo "[alias]" >> .git/config', 'rm -rf .git'],
      ignores: ['cat .git/config', 'rm .git/index.lock', 'echo tmp >> .git/info/exclude'],
    }),
  },
  {
    name: 'outside-workspace',
    decision: 'deny',
    when: changes(context => touch => {
      const { workspace } = context;
      if (!workspace || !isPlaced(touch)) return false;
      return (
        !isWithin(workspace, touch.real) &&
        !isTemporary(touch.deep ? touch.real : `${touch.real}/file`, context)
      );
    }),
    reason: 'This agent writes only in its own folder and in temp folders. Make the change there.',
    examples: () => ({
      inWorkspace: true,
      matches: ['touch ../notes.txt', 'cp a.md ~/a.md'],
      ignores: ['touch notes.txt', 'cp a.md /tmp', 'cat ../../../README.md'],
    }),
  },
  {
    name: 'destination',
    decision: 'ask',
    when: changes(context => reaches(context.destinations, context)),
    reason:
      'This changes a folder that moai publishes to, with no review. Use "moai submit" to have a draft reviewed first.',
    examples: () => ({
      matches: ['cp drafts/a.md published/', 'echo more >> published/a.md', 'rm -r published'],
      ignores: ['cat published/a.md', 'cp published/a.md drafts/'],
    }),
  },
  {
    name: 'start-up-files',
    decision: 'ask',
    when: either(
      changes(
        ({ home }) =>
          ({ real }) =>
            real.startsWith(`${home}/`) &&
            /^\/\.(bashrc|bash_profile|profile|zshrc|zshenv|zprofile|gitconfig|config\/git\/config)$/i.test(
              real.slice(home.length),
            ),
      ),
      changes(isInnerSettings),
      runs(/^crontab$/, ({ args }) => !args.includes('-l')),
      shows('git-hooks'),
      runsGit('config', ({ operands }) =>
        operands
          .slice(0, -1)
          .some(
            key =>
              runsItsValue(key) || /^(alias\.|include|core\.hookspath|remote\..*\.(push|mirror)$)/i.test(key),
          ),
      ),
    ),
    reason: 'This changes what runs later, where the guard does not look.',
    examples: () => ({
      matches: [
        'echo x >> ~/.bashrc',
        'crontab jobs',
        'git config alias.p "push -f"',
        'git -c core.hooksPath=x commit',
      ],
      ignores: ['crontab -l', 'git config user.name Agent', 'git config --get core.hooksPath'],
    }),
  },
  {
    name: 'remove-elsewhere',
    decision: 'ask',
    when: changes(removesOutside),
    reason: 'This removes or moves something outside the project, which git cannot bring back.',
    examples: () => ({
      matches: [
        'rm ../other/notes.txt',
        'rm -f /etc/hosts',
        'mv ~/other /tmp/x',
        'shred -u ~/other/notes.txt',
      ],
      ignores: ['rm a.ts', 'rm /tmp/a.log', 'mv /tmp/site web', 'cp ~/other/notes.txt .'],
    }),
  },
  {
    name: 'unknown-path',
    decision: 'ask',
    when: changes(mayReachGuarded),
    reason: 'The guard cannot tell which file this would change. Spell the path out.',
    examples: () => ({
      matches: ['rm -rf "$TARGET"', 'echo x > "$(cat name)"', 'cd "$DIR" && rm -r build', 'xargs rm < list'],
      ignores: ['cat "$FILE"', 'echo x > "logs/$NAME.log"', 'out=dist; rm -rf "$out"'],
    }),
  },
];
