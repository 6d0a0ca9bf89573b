import { findClaude } from '../claude/find-claude.ts';
import { type Gating, hideToken } from '../claude/gated-command.ts';
import { requireGatedVersion } from '../claude/version.ts';
import { answerHook, hookEvents } from '../gates/answer-hook.ts';
import { guardContext } from '../gates/guard-context.ts';
import type { HookSetting } from '../gates/hook-setting.ts';
import { type Hooks, startHookListener } from './hook-listener.ts';
import { modeOf } from './watch-mode.ts';

export interface GatedSession {
  readonly setting: HookSetting;
  readonly scratch: string;
  /** Hooks of its own, beside or in place of the gates'. */
  readonly hooks: Hooks;
}

const gateHooks = (setting: HookSetting): Hooks =>
  Object.fromEntries(
    hookEvents
      .filter(event => event !== 'SessionStart')
      .map(event => [event, { answer: payload => answerHook(event, payload, setting) }] as const),
  );

/** Keeps the gates up for as long as an agent with a shell runs. */
export async function withGates<T>(
  { setting, scratch, hooks }: GatedSession,
  run: (gating: Gating) => Promise<T>,
): Promise<T> {
  const { root, env } = setting;
  const file = findClaude(env);
  // A broken configuration would deny every call, so it is reported before anything is spent.
  await Promise.all([requireGatedVersion(file, env), guardContext(root, env, setting)]);
  const sessionStart = await answerHook('SessionStart', {}, setting);
  let hidden = false;
  const listener = await startHookListener({ ...gateHooks(setting), ...hooks }, () => {
    if (!hidden) hideToken(scratch);
    hidden = true;
  });
  try {
    return await run({ file, root, mode: modeOf(setting), address: listener.address, sessionStart, scratch });
  } finally {
    await listener.close();
  }
}
