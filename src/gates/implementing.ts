// Tells a subagent or teammate that implements from one that only reads.
import { dirname, join } from 'node:path';
import { agentCanEdit } from '../claude/agent-file.ts';
import { callsOfAgent } from '../claude/hook-transcript.ts';
import type { HookPayload } from '../claude/hook-wire.ts';
import { userSettingsPath } from '../claude/settings-file.ts';
import { traceCall } from '../policy/trace-call.ts';
import { guardContext } from './guard-context.ts';
import type { HookSetting } from './hook-setting.ts';
import { changesNothing } from './looking.ts';

/** Whether each of Claude Code's own agents implements. Those that it runs for itself have no type. */
const builtIn = new Map([
  ['general-purpose', true],
  ['Explore', false],
  ['Plan', false],
  ['claude-code-guide', false],
  ['statusline-setup', false],
  ['', false],
]);

export async function isImplementing(payload: HookPayload, setting: HookSetting): Promise<boolean> {
  const { root, env } = setting;
  const type = String(payload.agent_type ?? payload.teammate_name ?? 'general-purpose');
  const folders = [join(root, '.claude'), dirname(userSettingsPath(env))].map(top => join(top, 'agents'));
  const byRights = agentCanEdit(folders, type) ?? builtIn.get(type);
  if (byRights !== undefined) return byRights;
  // A teammate goes by a name of its own, and a plugin's agent is defined elsewhere, so what it has done decides.
  const context = await guardContext(root, env, setting);
  return callsOfAgent(payload)?.some(call => !changesNothing(traceCall(call, context))) ?? true;
}
