import {
  decideCall,
  type HookAnswer,
  type HookPayload,
  noObjection,
  stopSession,
  toolCallOf,
} from '../claude/hook-wire.ts';
import { judge } from '../policy/guard.ts';
import { traceCall } from '../policy/trace-call.ts';
import { killSwitch } from '../project/kill-switch.ts';
import { mayCommit, startsRunSpec } from './call-concerns.ts';
import { guardContext } from './guard-context.ts';
import { type HookSetting, hasOnlyGuard } from './hook-setting.ts';

/** Denies, asks or says nothing. It never allows, so Claude Code's own rules still apply. */
export async function preToolUse(payload: HookPayload, setting: HookSetting): Promise<HookAnswer> {
  const { root, env } = setting;
  const killed = killSwitch(root, env);
  if (killed) return stopSession(killed.reason);
  const trace = traceCall(toolCallOf(payload), await guardContext(root, env, setting));
  const ruling = judge(trace);
  const guarded = ruling.decision === 'none' ? noObjection : decideCall(ruling.decision, ruling.reason);
  const hasMore = setting.spec !== undefined || startsRunSpec(trace.call) || trace.commands.some(mayCommit);
  if (ruling.decision === 'deny' || !hasMore || hasOnlyGuard(setting)) return guarded;
  const gated = await (await import('./work-gates.ts')).beforeCall(payload, setting, trace);
  const { permissionDecision, permissionDecisionReason } = gated.hookSpecificOutput ?? {};
  if (permissionDecision === undefined) return guarded;
  const bothAsk = permissionDecision === 'ask' && ruling.decision === 'ask';
  return bothAsk ? decideCall('ask', `${ruling.reason} ${permissionDecisionReason}`) : gated;
}
