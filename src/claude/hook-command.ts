// The shell command that a settings file runs for each of moai's hooks.
import { shellWord } from '../text/shell-word.ts';
import { stopFilter } from './hook-stop-filter.ts';
import { runsChecks, stopEvents } from './hook-wire.ts';

export interface HookTarget {
  readonly node: string;
  readonly cli: string;
  /** The project's place in its repository; empty at the top. */
  readonly project: string;
}

/** A session that moai launched is gated over HTTP, so no process need start for it. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: the shell expands it.
const earlyExit = '[ "${MOAI_SESSION:-none}" = "$CLAUDE_CODE_SESSION_ID" ] && exit 0';

/** After /clear a launched session has a new id. Its turns would be counted twice. */
const launchedExit = '[ -f "$MOAI_LAUNCH/session-start.json" ] && exit 0';

const advice = 'The moai hook did not run. A person mends it with: moai init';

/** Every failure ends in exit code 2, which blocks even where Claude Code knows no `onFailure`. */
export function hookCommand(event: string, { node, cli, project }: HookTarget): string {
  const operands = project ? `${event} ${shellWord(project)}` : event;
  return [
    earlyExit,
    ...(stopEvents.includes(event) ? [launchedExit] : []),
    ...(event === 'Stop' ? [stopFilter(project)] : []),
    // An upgrade of Node often removes the old one's folder.
    `n=${shellWord(node)}; [ -x "$n" ] || n=node`,
    `"$n" ${shellWord(cli)} hook ${operands} && exit 0`,
    `[ $? = 2 ] || echo ${shellWord(advice)} >&2`,
    'exit 2',
  ].join('; ');
}

/** A group that sees every tool, but of the slash commands only the one that is gated. */
export function hookGroup(event: string, target: HookTarget) {
  const timeout = runsChecks(event) ? 86_400 : 30;
  return {
    ...(event === 'UserPromptExpansion' && { matcher: '.*run-spec' }),
    hooks: [{ type: 'command', command: hookCommand(event, target), timeout, onFailure: 'block' }],
  };
}

/** The project that a command of moai's names. Undefined for anyone else's command. */
export function projectOfHook(command: unknown): string | undefined {
  if (typeof command !== 'string' || !command.startsWith(earlyExit)) return undefined;
  const found = /' hook \w+(?: '((?:[^']|'\\'')*)')? && exit 0/.exec(command);
  return found ? (found[1] ?? '').replaceAll("'\\''", "'") : undefined;
}

/** Whether the text of a settings file has a hook of moai's in it. */
export const holdsHooks = (text: string): boolean => text.includes(JSON.stringify(earlyExit).slice(0, -1));
