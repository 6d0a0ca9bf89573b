import { names, readFlags } from './flags.ts';
import { type Command, isKnown, type Trace } from './trace.ts';

const committing = names('commit merge cherry-pick revert am rebase commit-tree');

export function commits({ program, args: [verb = '', ...args] }: Command): boolean {
  if (program !== 'git' || !committing.has(verb)) return false;
  const flags = readFlags(args, '-m -F -C -c -t -X --message --file --author --date --trailer');
  // A later flag can undo an earlier one.
  if (flags.has('--no-dry-run --commit --no-squash --no-ff')) return true;
  const skipsCommit = /^(cherry-pick|revert)$/.test(verb) && flags.has('-n');
  return !skipsCommit && !flags.has('--dry-run --abort --quit --no-commit --ff-only --help -h');
}

/** Each commit that the call would make, with the folder that git would work in: the call's own if that is unknown. */
export function runsGitCommit({ call, commands }: Trace): { cwd: string }[] {
  return commands.filter(commits).map(({ cwd }) => ({ cwd: isKnown(cwd) ? cwd : call.cwd }));
}
