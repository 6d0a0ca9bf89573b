import type { UserRule } from '../call.ts';
import type { Trace } from '../trace.ts';
import { editTools, readTools, shellTools } from '../trace-call.ts';
import { commandRuleStops } from './command-rule.ts';
import { coversTool, fitsSubject, parseRule } from './parse-rule.ts';
import { pathRuleStops } from './path-rule.ts';

/** Whether a user's deny or ask rule, one with content, fits anything that the call would do. */
export function stopsContent({ text, base }: UserRule, trace: Trace): boolean {
  const rule = parseRule(text);
  if (rule?.content === undefined) return false;
  if (shellTools.includes(rule.tool)) return commandRuleStops(rule.content, trace);
  const isRead = readTools.includes(rule.tool);
  if (!isRead && !editTools.includes(rule.tool)) return fitsSubject(rule, trace.call);
  const touches = trace.touches.filter(({ kind }) => (kind === 'read') === isRead);
  return touches.length > 0 && touches.some(pathRuleStops(rule.content, base, trace.context));
}

/** Whether a rule names this tool and nothing more. */
export function stopsTool({ text }: UserRule, tool: string): boolean {
  const rule = parseRule(text);
  return rule !== undefined && rule.content === undefined && coversTool(rule.tool, tool);
}
