// How the client asks whether a call may run, and what it is told.
import type { ToolCall } from '../policy/call.ts';
import { type HookAnswer, type HookPayload, toolCallOf } from './hook-wire.ts';
import type { PermissionPrompt } from './stream-event.ts';

export interface Prompt {
  readonly call: ToolCall;
  /** The client's own reason, if it gave one. */
  readonly reason?: string;
  /** Only the permission mode asks: no rule, hook or safety check. */
  readonly routine: boolean;
  /** The client says that a rule such as `Bash(git push *)` asks. */
  readonly byContentRule?: boolean;
}

export type Permission =
  { readonly behavior: 'allow' } | { readonly behavior: 'deny'; readonly message: string };

/** These put a question to the person in the terminal. A yes or a no from elsewhere does not answer it. */
export const dialogTools = ['AskUserQuestion', 'EnterPlanMode', 'ExitPlanMode'];

const routineReasons = [undefined, 'mode', 'other', 'workingDir', 'subcommandResults'];

export const promptOfRequest = (request: PermissionPrompt, cwd: string): Prompt => ({
  call: { tool: request.tool_name, input: request.input, cwd },
  reason: request.decision_reason,
  byContentRule: Boolean(request.matched_ask_rule?.rule_content),
  routine: !request.matched_ask_rule && routineReasons.includes(request.decision_reason_type),
});

/** This payload gives no reason, but suggests no way to stop asking where a rule or a hook asks. */
export const promptOfHook = (payload: HookPayload): Prompt => ({
  call: toolCallOf(payload),
  routine: Array.isArray(payload.permission_suggestions) && payload.permission_suggestions.length > 0,
});

export function permissionAnswer(decision: Permission): HookAnswer {
  const hookSpecificOutput = { hookEventName: 'PermissionRequest', decision };
  return { hookSpecificOutput };
}

/** A call's input without the words that a model chooses afresh each time it runs the same command. */
export function essenceOf({ input }: ToolCall): [string, unknown][] {
  const incidental = typeof input.command === 'string' ? ['description', 'timeout'] : [];
  return Object.entries(input)
    .filter(([key]) => !incidental.includes(key))
    .sort(([a], [b]) => (a < b ? -1 : 1));
}
