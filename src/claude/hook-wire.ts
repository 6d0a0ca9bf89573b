// Claude Code's hook protocol. A hook starts for every tool call, so payloads are read without zod.
import { badInput } from '../errors.ts';
import type { ToolCall } from '../policy/call.ts';
import { isObject } from './settings-file.ts';

export type HookPayload = Readonly<Record<string, unknown>>;

/** The JSON that a hook answers with. */
export interface HookAnswer {
  readonly continue?: false;
  readonly stopReason?: string;
  readonly decision?: 'block';
  readonly reason?: string;
  readonly systemMessage?: string;
  readonly hookSpecificOutput?: {
    readonly hookEventName: string;
    readonly permissionDecision?: 'deny' | 'ask';
    readonly permissionDecisionReason?: string;
    readonly additionalContext?: string;
  };
}

export const payloadLimit = 16 * 1024 * 1024;

const brokenPayload = (fault: string) =>
  badInput(`The hook's payload ${fault}. Try again; if it stays so, update Claude Code and moai.`);

export function parsePayload(bytes: Buffer): HookPayload {
  if (bytes.length > payloadLimit) {
    throw badInput("The hook's payload is over the limit of 16 MB. Do the work in smaller calls.");
  }
  let payload: unknown;
  try {
    payload = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw brokenPayload('is not JSON');
  }
  if (!isObject(payload)) throw brokenPayload('is not a JSON object');
  return payload;
}

export function textOf(payload: HookPayload, field: string): string {
  const value = payload[field];
  if (typeof value !== 'string' || !value) throw brokenPayload(`has no ${field}`);
  return value;
}

export function toolCallOf(payload: HookPayload): ToolCall {
  const tool = textOf(payload, 'tool_name');
  if (!isObject(payload.tool_input)) throw brokenPayload('has no tool_input');
  return { tool, input: payload.tool_input, cwd: textOf(payload, 'cwd') };
}

/** Leaves the decision to Claude Code's own rules. */
export const noObjection: HookAnswer = {};

export const decideCall = (decision: 'deny' | 'ask', reason: string): HookAnswer => ({
  hookSpecificOutput: {
    hookEventName: 'PreToolUse',
    permissionDecision: decision,
    permissionDecisionReason: reason,
  },
});

/** `continue: false` alone would still run the call. */
export const stopSession = (reason: string): HookAnswer => ({
  ...decideCall('deny', reason),
  continue: false,
  stopReason: reason,
});

export const block = (reason: string): HookAnswer => ({ decision: 'block', reason });

/** The model does not hear it. */
export const tellPerson = (message: string): HookAnswer => ({ systemMessage: message });

export const stopEvents: readonly string[] = ['Stop', 'SubagentStop', 'TeammateIdle'];

/** The hooks that may run the project's checks. Each check has a time limit of its own, of an hour at most. */
export const runsChecks = (event: string): boolean => event === 'PreToolUse' || stopEvents.includes(event);

export const sessionNote = (note: string): HookAnswer => ({
  hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: note },
});

/** Why an answer denies or blocks, if it does. */
export const refusalIn = ({ reason, hookSpecificOutput: output }: HookAnswer): string | undefined =>
  output?.permissionDecision === 'deny' ? output.permissionDecisionReason : reason;
