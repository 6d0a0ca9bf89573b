// `git checkout NAME` switches to a branch of that name if there is one, and otherwise overwrites the files there.
import { names } from '../flags.ts';
import { lookUp, type Scope } from '../shell/scope.ts';
import { type Command, isKnown, type Trace } from '../trace.ts';

const keepingBranches = names(
  'checkout switch status log diff show add commit merge rebase cherry-pick stash fetch pull rev-parse',
);

/** With a refspec, a fetch can prune local branches too. */
const prunesBranches = ([verb, ...args]: readonly string[]) =>
  (verb === 'fetch' || verb === 'pull') && args.some(arg => arg.includes(':'));

function mayLoseBranch({ program, args, words }: Command): boolean {
  if (program !== 'git') return false;
  const [verb = '', ...rest] = args;
  const globalOptions = words.slice(1, words.length - args.length);
  if (globalOptions.some(word => /^(-c$|--(git-dir|work-tree|bare|namespace))/.test(word))) return true;
  if (verb === 'branch') return !rest.every(arg => /^(-[arv]+|--show-current|--list)$/.test(arg));
  return !keepingBranches.has(verb) || prunesBranches(args);
}

/** Whether the repository has this branch now, before the call. */
export function isBranch(name: string, scope: Scope): boolean {
  const isSure = isKnown(scope.cwd) && scope.strays.length === 0;
  const isRedirected = ['GIT_DIR', 'GIT_COMMON_DIR', 'GIT_WORK_TREE'].some(each => lookUp(scope, each));
  const { context } = scope.shell.trace;
  return isSure && !isRedirected && context.hasBranch(context.realPath(scope.cwd), name);
}

/** Whether anything in the call, before a checkout or in a loop after it, could take its branch away. */
export const mayLoseBranches = ({ commands, touches, links }: Trace): boolean =>
  links.size > 0 ||
  commands.some(mayLoseBranch) ||
  touches.some(({ kind, real }) => kind !== 'read' && /\/\.git(\/|$)/i.test(real));
