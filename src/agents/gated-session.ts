import { findClaude } from '../claude/find-claude.ts';
import { type Gating, hideToken } from '../claude/gated-command.ts';
import { decideCall, type HookAnswer, sessionNote, toolCallOf } from '../claude/hook-wire.ts';
import { requireGatedVersion } from '../claude/version.ts';
import { answerHook, type HookEvent, hookEvents } from '../gates/answer-hook.ts';
import { guardContext } from '../gates/guard-context.ts';
import type { HookSetting } from '../gates/hook-setting.ts';
import type { Bounds } from '../policy/bounds.ts';
import { openBounds } from '../project/bounds.ts';
import { loadConfig } from '../project/config.ts';
import { markOpenedToAgents } from '../project/shell-mark.ts';
import { sandboxObstacle } from '../workspace/sandbox-support.ts';
import { withSandbox } from '../workspace/with-sandbox.ts';
import { fenceFault } from './fence.ts';
import { type Hook, type Hooks, startHookListener } from './hook-listener.ts';
import { sandboxNote } from './sandbox-note.ts';
import { modeOf } from './watch-mode.ts';

export interface GatedSession {
  readonly setting: HookSetting;
  readonly scratch: string;
  /** Hooks of its own, beside or in place of the gates'. */
  readonly hooks: Hooks;
  /** The tier's, unless it is given. */
  readonly mode?: Gating['mode'];
}

export const gateHook = (event: HookEvent, setting: HookSetting): Hook => ({
  answer: (payload, signal) => answerHook(event, payload, { ...setting, signal }),
});

const gateHooks = (setting: HookSetting): Hooks =>
  Object.fromEntries(
    hookEvents
      .filter(event => event !== 'SessionStart')
      .map(event => [event, gateHook(event, setting)] as const),
  );

function withSandboxNote(answer: HookAnswer, bounds: Bounds | undefined): HookAnswer {
  if (!bounds) return answer;
  return sessionNote(`${answer.hookSpecificOutput?.additionalContext ?? ''}\n${sandboxNote(bounds)}`.trim());
}

/**
 * Holds the file and web tools to the sandbox's bounds where no person is asked: under bypassPermissions, and for
 * writes by an agent with a workspace. Otherwise Claude Code asks before a tool leaves the project.
 */
function fenced(hooks: Hooks, { workspace }: HookSetting, bounds: Bounds | undefined): Hooks {
  const gate = hooks.PreToolUse;
  if (!bounds || !gate) return hooks;
  const answer: Hook['answer'] = async (payload, gone) => {
    const call = toolCallOf(payload);
    const isUnasked =
      payload.permission_mode === 'bypassPermissions' || (workspace && call.tool !== 'WebFetch');
    const fault = isUnasked && fenceFault(call, bounds);
    return fault ? decideCall('deny', fault) : gate.answer(payload, gone);
  };
  return { ...hooks, PreToolUse: { ...gate, answer } };
}

async function withListener<T>(
  { setting, scratch, hooks }: GatedSession,
  { file, mode, bounds }: Pick<Gating, 'file' | 'mode' | 'bounds'>,
  run: (gating: Gating) => Promise<T>,
): Promise<T> {
  const { root } = setting;
  const sessionStart = withSandboxNote(await answerHook('SessionStart', {}, setting), bounds);
  const { secrets } = loadConfig(root);
  let hidden = false;
  const listener = await startHookListener(
    fenced({ ...gateHooks(setting), ...hooks }, setting, bounds),
    () => {
      if (!hidden) hideToken(scratch);
      hidden = true;
    },
  );
  try {
    return await run({ file, root, mode, bounds, secrets, address: listener.address, sessionStart, scratch });
  } finally {
    await listener.close();
  }
}

/** Keeps the gates up for as long as an agent with a shell runs. */
export async function withGates<T>(session: GatedSession, run: (gating: Gating) => Promise<T>): Promise<T> {
  const { setting, mode = modeOf(setting) } = session;
  const { root, env, workspace } = setting;
  const file = findClaude(env);
  // A broken configuration would deny every call, so it is reported before anything is spent.
  await Promise.all([requireGatedVersion(file, env), guardContext(root, env, setting)]);
  // Bypass is never had without the sandbox. The other modes get it wherever there is one.
  if (mode !== 'bypassPermissions' && sandboxObstacle(env)) return withListener(session, { file, mode }, run);
  return withSandbox(openBounds(root, env, workspace), workspace ?? root, env, bounds => {
    if (!workspace) markOpenedToAgents(root);
    return withListener(session, { file, mode, bounds }, run);
  });
}
