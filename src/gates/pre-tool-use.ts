import {
  decideCall,
  type HookAnswer,
  type HookPayload,
  noObjection,
  stopSession,
  toolCallOf,
} from '../claude/hook-wire.ts';
import { guard } from '../policy/guard.ts';
import { killSwitch } from '../project/kill-switch.ts';
import { guardContext } from './guard-context.ts';
import type { HookSetting } from './hook-setting.ts';

/** Denies, asks or says nothing. It never allows, so Claude Code's own rules still apply. */
export async function preToolUse(payload: HookPayload, setting: HookSetting): Promise<HookAnswer> {
  const { root, env } = setting;
  const killed = killSwitch(root, env);
  if (killed) return stopSession(killed.reason);
  const ruling = guard(toolCallOf(payload), await guardContext(root, env, setting));
  return ruling.decision === 'none' ? noObjection : decideCall(ruling.decision, ruling.reason);
}
