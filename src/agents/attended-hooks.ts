// The hooks of `moai claude`, through which its prompts reach the inbox.

import { decideCall, type HookPayload, noObjection, toolCallOf } from '../claude/hook-wire.ts';
import { isAbove } from '../claude/passed-arguments.ts';
import { dialogTools, permissionAnswer, promptOfHook } from '../claude/permission-wire.ts';
import { activityOfCall } from '../claude/transcript.ts';
import { answerHook } from '../gates/answer-hook.ts';
import type { ToolCall } from '../policy/call.ts';
import { readTools } from '../policy/trace-call.ts';
import { stampOf } from '../project/open-project.ts';
import { closeToolAsks } from '../store/tool-answers.ts';
import { harmlessLine } from '../text/harmless.ts';
import type { Hook, Hooks } from './hook-listener.ts';
import { type Asker, permit, subjectOf } from './permit.ts';

export interface Attendance {
  readonly report: (doing: string) => void;
  /** The tier's mode, if that is now below the one the session began with. */
  readonly loweredTo: () => string | undefined;
}

const lowered =
  'The tier was lowered after this session began. Lower the mode too, with Shift+Tab, or start "moai claude" again.';

async function gate(
  asker: Asker,
  payload: HookPayload,
  { report, loweredTo }: Attendance,
  signal: AbortSignal,
) {
  const { tool, input } = toolCallOf(payload);
  report(harmlessLine(activityOfCall(tool, input)));
  const answer = await answerHook('PreToolUse', payload, { ...asker.setting, signal });
  const limit = loweredTo();
  // Nothing outside can change the mode of a client in a terminal, so the gate asks in its place.
  const outranks = limit && isAbove(payload.permission_mode, limit) && !readTools.includes(tool);
  return outranks && !answer.hookSpecificOutput ? decideCall('ask', lowered) : answer;
}

/** The native dialog shows while the hook waits, and the first answer wins. */
export function dialogHooks(asker: Asker, attendance: Attendance): Hooks {
  const open = new Map<AbortController, string>();
  // The call may have moved the shell by the time it is reported as done.
  const nameOf = (call: ToolCall) => subjectOf(asker, { ...call, cwd: '' });

  const ask: Hook['answer'] = async (payload, gone) => {
    const prompt = promptOfHook(payload);
    if (dialogTools.includes(prompt.call.tool)) return noObjection;
    const overtaken = new AbortController();
    const signal = AbortSignal.any([gone, overtaken.signal]);
    open.set(overtaken, nameOf(prompt.call));
    const permission = await permit(asker, prompt, signal);
    open.delete(overtaken);
    if (!signal.aborted) return permissionAnswer(permission);
    const { project } = asker;
    await closeToolAsks(
      project.store,
      subjectOf(asker, prompt.call),
      'It was settled in the session.',
      stampOf(project),
    );
    return noObjection;
  };

  // A yes in the dialog leaves the hook waiting. The first sign of it is that the call has run.
  const ran: Hook['answer'] = payload => {
    for (const [overtaken, name] of open) if (name === nameOf(toolCallOf(payload))) overtaken.abort();
    return noObjection;
  };

  return {
    PreToolUse: { answer: (payload, gone) => gate(asker, payload, attendance, gone) },
    PermissionRequest: { answer: ask, waits: true },
    PostToolUse: { answer: ran },
    PostToolUseFailure: { answer: ran },
  };
}

/** With `-p` there is no dialog, and the client takes a gate's "ask" for a denial. So the gate itself waits. */
export function printHooks(asker: Asker, attendance: Attendance): Hooks {
  // An ask rule makes the client ask again about a call that a person has just approved.
  const approved = new Set<string>();

  const before: Hook['answer'] = async (payload, gone) => {
    const call = toolCallOf(payload);
    if (approved.size > 0) approved.delete(subjectOf(asker, call));
    const answer = await gate(asker, payload, attendance, gone);
    const { permissionDecision, permissionDecisionReason: reason } = answer.hookSpecificOutput ?? {};
    if (permissionDecision !== 'ask' || payload.permission_mode === 'dontAsk') return answer;
    const permission = await permit(asker, { call, reason, routine: false }, gone);
    if (permission.behavior === 'deny') return decideCall('deny', permission.message);
    approved.add(subjectOf(asker, call));
    return noObjection;
  };

  const ask: Hook['answer'] = async (payload, gone) => {
    const prompt = promptOfHook(payload);
    if (dialogTools.includes(prompt.call.tool)) return noObjection;
    const isApproved = approved.delete(subjectOf(asker, prompt.call));
    return permissionAnswer(isApproved ? { behavior: 'allow' } : await permit(asker, prompt, gone));
  };

  return { PreToolUse: { answer: before, waits: true }, PermissionRequest: { answer: ask, waits: true } };
}
