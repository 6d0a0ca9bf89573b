import {
  block,
  decideCall,
  type HookAnswer,
  type HookPayload,
  noObjection,
  sessionNote,
  tellPerson,
} from '../claude/hook-wire.ts';
import { messageOf } from '../errors.ts';
import { isRunSpec } from './call-concerns.ts';
import { configChange } from './config-change.ts';
import { type HookSetting, hasOnlyGuard } from './hook-setting.ts';
import { preToolUse } from './pre-tool-use.ts';
import { sessionStart } from './session-start.ts';

interface Gate {
  readonly answer: (payload: HookPayload, setting: HookSetting) => HookAnswer | Promise<HookAnswer>;
  /** The answer when it cannot do its work. */
  readonly closed: (reason: string, payload?: HookPayload) => HookAnswer;
}

/** A broken gate cannot count, so it sends an agent back once, to say so, and then tells the person. */
const stopping = (name: 'atStop' | 'atAgentStop'): Gate => ({
  answer: async (payload, setting) =>
    hasOnlyGuard(setting) || setting.besideProject
      ? noObjection
      : (await import('./work-gates.ts'))[name](payload, setting),
  closed: (reason, payload) => (payload?.stop_hook_active ? tellPerson(reason) : block(reason)),
});

const slashCommand: Gate['answer'] = async (payload, setting) =>
  isRunSpec(payload.command_name) && !hasOnlyGuard(setting)
    ? (await import('./work-gates.ts')).beforeRunSpec(payload, setting)
    : noObjection;

const gates = {
  PreToolUse: { answer: preToolUse, closed: reason => decideCall('deny', reason) },
  SessionStart: { answer: sessionStart, closed: sessionNote },
  ConfigChange: { answer: configChange, closed: block },
  UserPromptExpansion: { answer: slashCommand, closed: block },
  Stop: stopping('atStop'),
  SubagentStop: stopping('atAgentStop'),
  TeammateIdle: stopping('atAgentStop'),
} satisfies Record<string, Gate>;

export type HookEvent = keyof typeof gates;

export const isHookEvent = (name: string): name is HookEvent => Object.hasOwn(gates, name);

export const hookEvents: readonly HookEvent[] = Object.keys(gates).filter(isHookEvent);

/** A broken gate is a closed gate, and says why. */
export function closedGate(event: HookEvent, error: unknown, payload?: HookPayload): HookAnswer {
  // By name, since the configuration reader is bundled apart, with a copy of the class.
  const cause =
    error instanceof Error && error.name === 'MoaiError'
      ? error.message
      : `${messageOf(error)}. Run "moai init" to set the hooks up again, and report it if that does not help.`;
  const gate: Gate = gates[event];
  return gate.closed(
    `moai's gate is closed until a person mends this, outside the session: ${cause}`,
    payload,
  );
}

/** The one handler behind both ways in. It never throws. */
export async function answerHook(
  event: HookEvent,
  payload: HookPayload,
  setting: HookSetting,
): Promise<HookAnswer> {
  const gate: Gate = gates[event];
  try {
    return await gate.answer(payload, setting);
  } catch (error) {
    return closedGate(event, error, payload);
  }
}
