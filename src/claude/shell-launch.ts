// The unattended launch of an agent with a shell. Its permission prompts come and go over stdio.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from './agent-process.ts';
import { type Gating, gatedCommand, gateFault, notInForce } from './gated-command.ts';
import { inputLine, settingsQuestion, taskLine, unattendedFlags } from './launch-arguments.ts';
import { launchEnv } from './launch-env.ts';
import type { LaunchOptions } from './launch-options.ts';
import { dialogTools, type Permission } from './permission-wire.ts';
import { costIn, costQuestion, mayHaveSpent } from './running-cost.ts';
import { blockedHostsIn } from './sandbox-settings.ts';
import type { PermissionPrompt, StreamEvent } from './stream-event.ts';
import { type Reins, type Run, supervise } from './supervise.ts';

export interface ShellLaunch {
  readonly gating: Gating;
  readonly cwd: string;
  readonly prompt: string;
  /** Added to Claude Code's own. */
  readonly systemPrompt?: string;
  readonly sessionId: string;
  readonly resumes: boolean;
  readonly onBegin?: (reins: Reins) => void;
  /** Whether the task has passed through the hooks. */
  readonly wasHooked: () => boolean;
  /** May take all night. `signal` aborts once nothing waits for the answer. It does not throw. */
  readonly permit: (request: PermissionPrompt, signal: AbortSignal) => Promise<Permission>;
  /** Hears each host that the sandbox has blocked. */
  readonly onBlocked?: (host: string) => void;
  /** Tells of changes to the mode while it runs. Returns the way to stop. */
  readonly watchMode: (onChange: (mode: Gating['mode']) => void) => () => void;
}

function commandOf(launch: ShellLaunch, options: LaunchOptions): Command {
  const { gating, cwd, systemPrompt, sessionId } = launch;
  const promptFile = join(gating.scratch, 'prompt.md');
  if (systemPrompt) writeFileSync(promptFile, systemPrompt);
  const args = [
    unattendedFlags(options),
    ['--permission-prompt-tool', 'stdio', '--disallowedTools', dialogTools.join(',')],
    // A server named in a file that an agent wrote would run outside every gate.
    ['--strict-mcp-config'],
    [`${launch.resumes ? '--resume' : '--session-id'}=${sessionId}`],
    systemPrompt ? ['--append-system-prompt-file', promptFile] : [],
  ].flat();
  const env = {
    ...launchEnv(options.env).env,
    // The project's skills and nested instructions arrive as attachments.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: undefined,
    // Work that went on after the result would have nobody to ask.
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  };
  return gatedCommand(gating, { args, cwd, env, sessionId });
}

/** The task's hook comes before any of these. */
const involvesModel = (event: StreamEvent) =>
  (event.type === 'system' && event.status === 'requesting') ||
  event.type === 'stream_event' ||
  (event.type === 'assistant' && !event.error);

export async function launchWithShell(launch: ShellLaunch, options: LaunchOptions): Promise<Run> {
  const open = new Map<string, { readonly cancel: AbortController; readonly done: Promise<void> }>();
  let stopWatching = () => {};
  let spentUsd: number | undefined;

  function answer(id: string, request: PermissionPrompt, { stdin, offTheClock }: Reins) {
    const cancel = new AbortController();
    const signal = AbortSignal.any([cancel.signal, options.signal ?? []].flat());
    const done = offTheClock(() => launch.permit(request, signal)).then(response => {
      open.delete(id);
      if (signal.aborted) return;
      stdin.write(
        inputLine({ type: 'control_response', response: { subtype: 'success', request_id: id, response } }),
      );
    });
    open.set(id, { cancel, done });
  }

  function begin(reins: Reins) {
    const { stdin } = reins;
    launch.onBegin?.(reins);
    stdin.write(settingsQuestion);
    stopWatching = launch.watchMode(mode => {
      const request = { subtype: 'set_permission_mode', mode };
      if (stdin.writable)
        stdin.write(inputLine({ type: 'control_request', request_id: `mode-${mode}`, request }));
    });
  }

  function hear(event: StreamEvent, reins: Reins) {
    spentUsd = costIn(event) ?? spentUsd;
    if (mayHaveSpent(event) && reins.stdin.writable) reins.stdin.write(costQuestion);
    if (event.type === 'control_response' && event.response.request_id === 'settings') {
      const fault = gateFault(event.response.response, launch.gating);
      if (fault) reins.halt(fault);
      else reins.stdin.write(taskLine([{ type: 'text', text: launch.prompt }]));
    }
    if (involvesModel(event) && !launch.wasHooked())
      reins.halt(notInForce('Claude Code did not call its hooks'));
    if (event.type === 'control_request' && event.request.subtype === 'can_use_tool') {
      answer(event.request_id, event.request, reins);
    }
    if (event.type === 'user')
      for (const host of blockedHostsIn(JSON.stringify(event.message.content))) launch.onBlocked?.(host);
    if (event.type === 'control_cancel_request') open.get(event.request_id)?.cancel.abort();
    if (event.type === 'result') reins.stdin.end();
  }

  try {
    const run = await supervise(commandOf(launch, options), options, { begin, hear });
    return { ...run, costUsd: run.costUsd ?? spentUsd };
  } finally {
    stopWatching();
    for (const { cancel } of open.values()) cancel.abort();
    await Promise.all([...open.values()].map(({ done }) => done));
  }
}
