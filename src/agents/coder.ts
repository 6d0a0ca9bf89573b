import { randomUUID } from 'node:crypto';
import { noObjection, textOf } from '../claude/hook-wire.ts';
import type { LaunchOptions, Outcome } from '../claude/launch-options.ts';
import { promptOfRequest } from '../claude/permission-wire.ts';
import { launchWithShell } from '../claude/shell-launch.ts';
import { attempt, type Reins, type Run } from '../claude/supervise.ts';
import type { HookEvent } from '../gates/answer-hook.ts';
import { blockedHost } from '../policy/bounds.ts';
import type { ToolCall } from '../policy/call.ts';
import { withKillSignal } from '../project/kill-switch.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { isInside } from '../project/shown-path.ts';
import { askerPrefix, closeToolAsks } from '../store/tool-answers.ts';
import { gateHook, withGates } from './gated-session.ts';
import type { Hook, Hooks } from './hook-listener.ts';
import { type Asker, permit } from './permit.ts';
import { renewProof } from './prove-sandbox.ts';
import { countWaits, type OnWait } from './waits.ts';
import { watchMode } from './watch-mode.ts';

export interface CoderJob {
  readonly project: Project;
  readonly item?: number;
  /** The id of the item whose SPEC it implements. */
  readonly spec?: number;
  readonly cwd: string;
  /** Its own clone or scratch folder. It then writes nowhere else in the project. */
  readonly workspace?: string;
  readonly prompt: string;
  /** Added to Claude Code's own. */
  readonly systemPrompt?: string;
  /** The id of the session to go on with. */
  readonly resume?: string;
  /** Rules for what needs no approval in this launch. They lift no deny or ask rule. */
  readonly allow?: readonly string[];
}

export interface CoderOptions extends LaunchOptions {
  readonly onWait?: OnWait;
  /** Hears the session's id once there is a session, so that it can be resumed after a crash. */
  readonly onSession?: (sessionId: string) => Promise<void> | void;
}

interface CoderReport {
  /** The last thing that it said. */
  readonly text: string;
  readonly refused: readonly Pick<ToolCall, 'tool' | 'input'>[];
}

/** A resumed session's `costUsd` includes its earlier launches. */
export type CoderOutcome = Outcome<CoderReport> & { readonly sessionId: string };

async function logBlocked({ project, item }: CoderJob, hosts: ReadonlySet<string>): Promise<void> {
  const entry = { ...stampOf(project), actor: 'agent', kind: 'blocked', item } as const;
  if (hosts.size > 0)
    await project.store.commit({ events: [...hosts].map(host => ({ ...entry, text: blockedHost(host) })) });
}

function launch(job: CoderJob, asker: Asker, options: CoderOptions, scratch: string): Promise<Run> {
  const { setting, sessionId } = asker;
  // A prompt does not say where the shell stands, but the hook before it does.
  const folders = new Map<unknown, string>();
  const blocked = new Set<string>();
  // The sandbox opens the folder in which the client starts.
  const cwd = job.workspace && !isInside(job.workspace, job.cwd) ? job.workspace : job.cwd;
  let hooked = false;
  let offTheClock: Reins['offTheClock'] = work => work();
  // A gate's checks have a time limit of their own, so the agent's clock stands still for them.
  const untimed =
    (event: HookEvent): Hook['answer'] =>
    (payload, gone) =>
      offTheClock(async () => gateHook(event, setting).answer(payload, gone));
  const hooks: Hooks = {
    UserPromptSubmit: {
      async answer() {
        hooked = true;
        await options.onSession?.(sessionId);
        return noObjection;
      },
    },
    PreToolUse: {
      answer(payload, gone) {
        folders.set(payload.tool_use_id, textOf(payload, 'cwd'));
        return untimed('PreToolUse')(payload, gone);
      },
    },
    SubagentStop: { answer: untimed('SubagentStop') },
    TeammateIdle: { answer: untimed('TeammateIdle') },
    // The runner continues an agent that has stopped, and repeats the checks itself.
    Stop: { answer: () => noObjection },
  };
  return withGates({ setting, scratch, hooks }, gating =>
    launchWithShell(
      {
        gating: { ...gating, allow: job.allow },
        cwd,
        prompt: job.prompt,
        systemPrompt: job.systemPrompt,
        sessionId,
        resumes: job.resume !== undefined,
        onBlocked: host => blocked.add(host),
        onBegin: reins => {
          offTheClock = reins.offTheClock;
        },
        wasHooked: () => hooked,
        permit: (request, signal) =>
          permit(
            { ...asker, bypasses: gating.mode === 'bypassPermissions' },
            promptOfRequest(request, folders.get(request.tool_use_id) ?? cwd),
            signal,
          ),
        watchMode: onChange => watchMode(job.project.store, setting, gating.mode, onChange),
      },
      options,
    ),
  ).finally(() => logBlocked(job, blocked));
}

/** Runs an agent with a shell, unattended, in the tier's mode. What needs permission goes to the inbox. */
export async function runCoder(job: CoderJob, options: CoderOptions): Promise<CoderOutcome> {
  const { project, item, workspace } = job;
  const sessionId = job.resume ?? randomUUID();
  const setting = { root: project.root, env: options.env, workspace, spec: job.spec, store: project.store };
  const whileWaiting = countWaits(options.onWait);
  const asker: Asker = { project, setting, item, sessionId, whileWaiting };

  const { transcript, costUsd, failure } = await attempt(options, scratch =>
    withKillSignal(setting, async killed => {
      const signal = AbortSignal.any([killed, options.signal ?? []].flat());
      await renewProof(project, { signal, onProgress: options.onActivity });
      return launch(job, asker, { ...options, signal }, scratch);
    }),
  );
  if (failure) return { ok: false, failure, costUsd, sessionId };

  await closeToolAsks(project.store, askerPrefix(asker), 'The agent finished without it.', stampOf(project));
  const { result: text = '', permission_denials: denials = [] } = transcript.result ?? {};
  const refused = denials.map(denial => ({ tool: denial.tool_name, input: { ...denial.tool_input } }));
  return { ok: true, value: { text, refused }, costUsd, sessionId };
}
