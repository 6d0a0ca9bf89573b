// Claude Code in the user's own terminal.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { cannotDo } from '../errors.ts';
import { harmlessLine } from '../text/harmless.ts';
import { startAgentProcess } from './agent-process.ts';
import { type Gating, gatedCommand, gateFault, notInForce } from './gated-command.ts';
import { settingsQuestion, streamFlags } from './launch-arguments.ts';
import { tieToMoai } from './lifeline.ts';
import { withSessionId } from './passed-arguments.ts';
import { parseEvent, type SettingsReport } from './stream-event.ts';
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
 * A client in a terminal tells moai nothing, and drops faulty settings in silence. So another is first asked what it
 * makes of the same settings. It gets no task, and loads nothing of the user's or the project's.
 */
const confirmGates = ({ gating, env }: TerminalLaunch): Promise<void> =>
  withScratch(async scratch => {
    const args = [...streamFlags, '--setting-sources=', '--strict-mcp-config', '--no-session-persistence'];
    const quiet = { ...env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
    const lines: string[] = [];
    const client = startAgentProcess(
      gatedCommand({ ...gating, scratch }, { args, cwd: scratch, env: quiet }),
      line => lines.push(line),
    );
    const timer = setTimeout(client.end, patienceMs);
    client.stdin.end(settingsQuestion);
    const { stderr } = await client.exited;
    clearTimeout(timer);
    const answer = lines.map(parseEvent).find(event => event?.type === 'control_response');
    const report: SettingsReport | undefined = answer?.response.response;
    const fault = !report && stderr ? notInForce(harmlessLine(stderr.trim())) : gateFault(report);
    if (fault) throw cannotDo(fault);
  });

const exitCodeOf = (signal: NodeJS.Signals) => 128 + constants.signals[signal];

/** Runs the client to its end, and returns its exit code. */
export async function launchInTerminal(launch: TerminalLaunch): Promise<number> {
  await confirmGates(launch);
  if (launch.signal.aborted) return exitCodeOf('SIGTERM');
  const { cwd, env } = launch;
  const command = gatedCommand(launch.gating, { cwd, env, ...withSessionId(launch.args) });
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
