// With the gate on, the checks must pass before a person is asked about a commit.
import { repositoryOf } from '../claude/settings-places.ts';
import type { ToolCall } from '../policy/call.ts';
import { names } from '../policy/flags.ts';
import { commits, runsGitCommit } from '../policy/runs-git-commit.ts';
import { type Command, isKnown, type Trace } from '../policy/trace.ts';
import { traceCall } from '../policy/trace-call.ts';
import { loadConfig } from '../project/config.ts';
import { paths } from '../project/paths.ts';
import { readTier } from '../project/read-tier.ts';
import { shellWord } from '../text/shell-word.ts';
import { mayCommit } from './call-concerns.ts';
import { checkoutAt } from './checkout.ts';
import type { HookSetting } from './hook-setting.ts';
import { onlyLooks, writesOf } from './looking.ts';
import { readAliases } from './repository.ts';
import { failuresIn } from './run-condition.ts';
import { type CheckResult, runGateChecks } from './run-gate-checks.ts';

export interface CheckedCommit {
  /** Where git would work. */
  readonly folders: readonly string[];
  readonly results: readonly CheckResult[];
  readonly cautions: readonly string[];
}

export const noChecks = `No checks are configured in ${paths.pipeline}, so none were run.`;

/** What these start is in the trace too. */
const wrappers = names('env command exec eval time timeout nice nohup xargs export');
const shells = names('sh bash zsh dash');
const staging = names('add commit commit-tree write-tree config branch tag fetch');

/** These bring in changes and commit them in one go, but can be told not to. */
const separable = names('merge cherry-pick revert');

/** Whether a command leaves the working tree as the checks will see it. */
function keepsFiles(command: Command): boolean {
  const { program, args } = command;
  if (shells.has(program)) return args.length === 0 || args.some(arg => /^-\w*c/.test(arg));
  if (program !== 'git') return wrappers.has(program) || onlyLooks(command);
  const [verb = '', ...rest] = args;
  if (verb === 'checkout' || verb === 'switch') return rest.length === 2 && /^-[bc]$/.test(rest[0] ?? '');
  // The trace names the files that the first two change.
  return (
    /^(rm|restore)$/.test(verb) || staging.has(verb) || rest.includes('--continue') || onlyLooks(command)
  );
}

function aliasSetBy({ program, args }: Command): string[] {
  const at = program === 'git' && args[0] === 'config' ? args.findIndex(arg => /^alias\./i.test(arg)) : -1;
  return at < 0 ? [] : [`${args[at]?.toLowerCase()}=${args[at + 1] ?? ''}`];
}

/** The call's commands, with the aliases in git's configuration replaced. */
async function commandsOf({ commands, context, call }: Trace, env: NodeJS.ProcessEnv): Promise<Command[]> {
  const mayBeAlias = (command: Command) => mayCommit(command) && !commits(command);
  // The call may yet have to make its folder, and git's settings there will be those of the repository around it.
  const placeOf = ({ cwd }: Command) => (isKnown(cwd) ? cwd : call.cwd);
  const ownerOf = (command: Command) => repositoryOf(context.realPath(placeOf(command))) ?? '/';
  const configured = new Map<string, string[]>();
  for (const top of new Set(commands.filter(mayBeAlias).map(ownerOf)))
    configured.set(top, await readAliases(top, env));
  const setInCall = commands.flatMap(aliasSetBy);

  return commands.flatMap(command => {
    if (!mayBeAlias(command)) return [command];
    const cwd = placeOf(command);
    const aliases = [...(configured.get(ownerOf(command)) ?? []), ...setInCall];
    const isAlias = ({ program, args: [verb] }: Command) =>
      program === 'git' && aliases.some(alias => alias.startsWith(`alias.${verb?.toLowerCase()}=`));
    if (!isAlias(command)) return [command];
    const words = ['git', ...aliases.flatMap(alias => ['-c', alias]), ...command.args];
    const inner: ToolCall = { tool: 'Bash', input: { command: words.map(shellWord).join(' ') }, cwd };
    // The trace has an alias under its own name too.
    return traceCall(inner, context).commands.filter(each => commits(each) || !isAlias(each));
  });
}

/** Undefined where the gate has no say: the call makes no commit, or the gate is off. */
export async function reviewCommit(
  trace: Trace,
  setting: HookSetting,
  signal?: AbortSignal,
): Promise<CheckedCommit | { readonly denial: string } | undefined> {
  const { root, env } = setting;
  if (!trace.commands.some(mayCommit) || readTier(root, env).surfaces.commitGate === 'off') return undefined;
  const commands = await commandsOf(trace, env);
  const made = commands.filter(commits);
  if (made.length === 0) return undefined;

  const { checks } = loadConfig(root);
  const earlier = commands.slice(0, commands.findLastIndex(commits)).filter(each => !commits(each));
  const changesFirst = writesOf(trace).length > 0 || !earlier.every(keepsFiles);
  const bringing = made.filter(command => !keepsFiles(command)).map(({ args: [verb = ''] }) => verb);
  if (checks.length > 0 && changesFirst) {
    return {
      denial:
        'This command may change files as well as commit, so the checks would not see what is committed. Run the other steps first, then commit in a call of its own ("git add ... && git commit ..." is fine).',
    };
  }
  const verb = bringing.find(each => separable.has(each));
  if (checks.length > 0 && verb) {
    const flags = verb === 'merge' ? '--no-commit (or --ff-only)' : '--no-commit';
    return { denial: `The checks must see the result first. Run git ${verb} with ${flags}, then commit.` };
  }

  const folders = [...new Set(runsGitCommit({ ...trace, commands }).map(({ cwd }) => cwd))];
  const results: CheckResult[] = [];
  for (const cwd of new Set(folders.map(folder => checkoutAt(setting, folder)))) {
    results.push(...(await runGateChecks(setting, { cwd, commands: checks, signal })));
  }
  const failures = failuresIn(results);
  if (failures) return { denial: `The project's checks must pass before a commit.\n\n${failures}` };
  const unseen =
    'The command itself changes files. The diff and the checks are of the files as they are now.';
  const cautions = [checks.length === 0 && noChecks, (changesFirst || bringing.length > 0) && unseen];
  return { folders, results, cautions: cautions.filter(caution => caution !== false) };
}
