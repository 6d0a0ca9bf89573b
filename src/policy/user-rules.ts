import type { GuardContext, ToolCall } from './call.ts';

/** The narrow rule that "always allow" adds for this call, if there is a safe one. */
export function allowRuleFor(call: ToolCall, _context: GuardContext): string | undefined {
  const { command } = call.input;
  return typeof command === 'string' && /^[\w ./-]+$/.test(command) ? `Bash(${command})` : undefined;
}

/** Whether these allow rules cover all that the call does. */
export function isAllowedBy(rules: readonly string[], call: ToolCall, context: GuardContext): boolean {
  return rules.includes(allowRuleFor(call, context) ?? '');
}
