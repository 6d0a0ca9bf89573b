// Claude Code in the user's own terminal.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { cannotDo } from '../errors.ts';
import { harmlessLine } from '../text/harmless.ts';
import { startAgentProcess } from './agent-process.ts';
import { type Gating, gatedCommand, gateFault, notInForce } from './gated-command.ts';
import { settingsQuestion, streamFlags } from './launch-arguments.ts';
import { userVariables } from './launch-env.ts';
import { tieToMoai } from './lifeline.ts';
import { continues, withSessionId } from './passed-arguments.ts';
import { parseEvent } from './stream-event.ts';
import { withScratch } from './supervise.ts';

export interface TerminalLaunch {
  readonly gating: Gating;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** Ends the client and its children. */
  readonly signal: AbortSignal;
}

const patienceMs = 30_000;

/**
 * A client in a terminal tells moai nothing, so another is first started with the same settings. It gets no task,
 * saves nothing, and loads no settings of the user's or the project's.
 */
const startWithoutTask = ({ gating, cwd, env }: TerminalLaunch, ...more: string[]) =>
  withScratch(async scratch => {
    const args = [
      ...streamFlags,
      '--setting-sources=',
      '--strict-mcp-config',
      '--no-session-persistence',
      ...more,
    ];
    const quiet = { ...env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
    const command = gatedCommand({ ...gating, scratch }, { args, cwd, env: quiet });
    const lines: string[] = [];
    const client = startAgentProcess(command, line => lines.push(line));
    const timer = setTimeout(client.end, patienceMs);
    client.stdin.end(settingsQuestion);
    const { stderr } = await client.exited;
    clearTimeout(timer);
    return { events: lines.flatMap(line => parseEvent(line) ?? []), stderr };
  });

/** The client drops faulty settings in silence. */
async function confirmGates(launch: TerminalLaunch): Promise<void> {
  const { events, stderr } = await startWithoutTask(launch);
  const report = events.find(event => event.type === 'control_response')?.response.response;
  const fault =
    !report && stderr ? notInForce(harmlessLine(stderr.trim())) : gateFault(report, launch.gating);
  if (fault) throw cannotDo(fault);
}

/** The session that `--continue` will pick. A wrong guess costs only time: the project's command hooks then run too. */
async function continuedSession(launch: TerminalLaunch): Promise<string | undefined> {
  const { events } = await startWithoutTask(launch, '--continue');
  const said = events.map(event => (event.type === 'system' ? event.stderr : '')).join('\n');
  return /^moai session (\S+)$/m.exec(said)?.[1];
}

const exitCodeOf = (signal: NodeJS.Signals) => 128 + constants.signals[signal];

/** Runs the client to its end, and returns its exit code. */
export async function launchInTerminal(launch: TerminalLaunch): Promise<number> {
  const { args, sessionId } = withSessionId(launch.args);
  const known = !sessionId && continues(args) ? continuedSession(launch) : sessionId;
  const [session] = await Promise.all([known, confirmGates(launch)]);
  if (launch.signal.aborted) return exitCodeOf('SIGTERM');
  const { cwd } = launch;
  // With the sandbox, the client does not read the user's settings for itself.
  const env = { ...launch.env, ...userVariables(launch.env) };
  const command = gatedCommand(launch.gating, { cwd, env, args, sessionId: session });
  const child = spawn(command.file, command.args, { cwd, env: command.env, stdio: 'inherit' });
  return new Promise((resolve, reject) => {
    const end = tieToMoai(child, { ...command, ownGroup: false }, error =>
      reject(
        cannotDo(`Claude Code could not be started (${error.message}). Check that "claude" runs.`, error),
      ),
    );
    launch.signal.addEventListener('abort', end);
    child.on('exit', (code, signal) => resolve(code ?? exitCodeOf(signal ?? 'SIGKILL')));
  });
}
