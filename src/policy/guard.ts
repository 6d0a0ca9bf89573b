import type { GuardContext, Ruling, ToolCall, UserRule } from './call.ts';
import { defaultRules } from './rules/defaults.ts';
import { stopsContent, stopsTool } from './settings-rules/stops.ts';
import type { Trace } from './trace.ts';
import { traceCall } from './trace-call.ts';

type Objection = Exclude<Ruling, { decision: 'none' }>;

function byUser(decision: 'deny' | 'ask', rule: UserRule | undefined): Objection | undefined {
  if (!rule) return undefined;
  const effect =
    decision === 'deny' ? 'denies this. Find another way, or ask a person' : 'asks a person first';
  return { decision, rule: rule.text, reason: `The rule ${rule.text} in Claude Code's settings ${effect}.` };
}

/** moai's own rules come first, since their reasons say what to do instead. */
function firstMatch(decision: 'deny' | 'ask', trace: Trace): Objection | undefined {
  const own = defaultRules.find(rule => rule.decision === decision && rule.when(trace));
  if (own) return { decision, rule: own.name, reason: own.reason };
  return byUser(
    decision,
    trace.context[decision].find(rule => stopsContent(rule, trace)),
  );
}

/** What may or may not happen is asked about, even where it would be denied. */
function inDoubt(trace: Trace): Objection | undefined {
  if (trace.doubts.length === 0) return undefined;
  const doubted = { ...trace, commands: [], typed: [], touches: trace.doubts };
  const found = firstMatch('deny', doubted) ?? firstMatch('ask', doubted);
  return found && { ...found, decision: 'ask', reason: `The guard cannot rule this out. ${found.reason}` };
}

/** deny, then ask; with no objection, Claude Code's own rules decide. */
export const guard = (call: ToolCall, context: GuardContext): Ruling => judge(traceCall(call, context));

/** The same, for a call that has been traced already. */
export function judge(trace: Trace): Ruling {
  const { call, context } = trace;
  const forTool = (decision: 'deny' | 'ask') =>
    byUser(
      decision,
      context[decision].find(rule => stopsTool(rule, call.tool)),
    );
  const objection =
    firstMatch('deny', trace) ?? forTool('deny') ?? firstMatch('ask', trace) ?? inDoubt(trace);
  if (objection) return objection;
  const toolWide = forTool('ask');
  return toolWide ? { ...toolWide, toolWide: true } : { decision: 'none' };
}
