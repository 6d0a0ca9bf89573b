import { type Command, parse, type Redirection, type SyntaxNode, type WordPart } from 'unbash';
import type { GuardContext, ToolCall } from './call.ts';
import { guard } from './guard.ts';
import { coversTool, fitsSubject, fitsWords, parseRule, subjectOf } from './settings-rules/parse-rule.ts';
import { pathRuleAllows } from './settings-rules/path-rule.ts';
import { editTools, readTools, shellTools, traceCall } from './trace-call.ts';

const isLiteral = (part: WordPart): boolean =>
  part.type === 'DoubleQuoted'
    ? part.parts.every(isLiteral)
    : /^(Literal|SingleQuoted|Glob)$/.test(part.type) && !/[$`]/.test(part.type === 'Glob' ? part.text : '');

const isHarmless = (redirect: Redirection) =>
  redirect.type === 'Redirect' &&
  (redirect.operator === '>&' ? /^[12]$/ : /^\/dev\/null$/).test(redirect.target?.text ?? '');

function plainText({ name, prefix, args, redirects }: Command): string | undefined {
  if (!name || prefix.length > 0 || !redirects.every(isHarmless)) return undefined;
  const words = [name, ...args];
  const isPlain = words.every(word => word.type === 'Word' && (word.parts ?? []).every(isLiteral));
  return isPlain ? words.map(word => word.text).join(' ') : undefined;
}

function textsIn(node: SyntaxNode): (string | undefined)[] {
  if (node.type === 'Command') return [plainText(node)];
  if (node.type === 'Statement') return textsIn(node.command);
  const isList = node.type === 'Script' || node.type === 'AndOr' || node.type === 'Pipeline';
  return isList ? node.commands.flatMap(textsIn) : [undefined];
}

/** The call's commands as typed, if they are all plain: nothing substituted, assigned or redirected to a file. */
function plainCommands({ tool, input: { command } }: ToolCall): string[] | undefined {
  if (tool === 'PowerShell' || typeof command !== 'string') return undefined;
  const texts = textsIn(parse(command));
  return texts.length > 0 && texts.every(text => text !== undefined) ? texts : undefined;
}

const fileRuleTool = (tool: string) =>
  (editTools.includes(tool) && 'Edit') || (readTools.includes(tool) && 'Read');

/** The narrow rule that "always allow" adds for this call. There is none if it would cover more, or lift a deny or ask rule. */
export function allowRuleFor(call: ToolCall, context: GuardContext): string | undefined {
  if (guard(call, context).decision !== 'none') return undefined;
  const ruleOf = (tool: string, content: string | undefined, special: RegExp) =>
    content === undefined || special.test(content) ? undefined : `${tool}(${content})`;
  if (shellTools.includes(call.tool)) {
    const [only, ...others] = plainCommands(call) ?? [];
    return others.length === 0 ? ruleOf('Bash', only, /[*\\\n()]/) : undefined;
  }
  const fileTool = fileRuleTool(call.tool);
  if (fileTool) {
    const path = traceCall(call, context).touches[0]?.real;
    // A rule for a folder would cover all that is in it.
    const isFile = path !== undefined && context.entries(path).length === 0;
    return isFile ? ruleOf(fileTool, `/${path}`, /[*?[\]{}()\\\n]|\s$/) : undefined;
  }
  if (/^(WebFetch|Skill|Agent|Task)$/.test(call.tool))
    return ruleOf(call.tool, subjectOf(call), /[*()\s]|^$/);
  const { commands, touches } = traceCall(call, context);
  const isNarrow =
    /^(WebSearch|mcp__[\w-]+__[\w-]+)$/.test(call.tool) && commands.length + touches.length === 0;
  return isNarrow ? call.tool : undefined;
}

/** Whether these allow rules cover all that the call does. They never lift a deny or ask rule. */
export function isAllowedBy(rules: readonly string[], call: ToolCall, context: GuardContext): boolean {
  const own = rules.flatMap(text => parseRule(text) ?? []).filter(rule => coversTool(rule.tool, call.tool));
  if (own.length === 0 || guard(call, context).decision !== 'none') return false;
  const contents = own.flatMap(rule => rule.content ?? []);
  if (contents.length < own.length) return true;
  if (shellTools.includes(call.tool))
    return plainCommands(call)?.every(text => contents.some(content => fitsWords(content, text))) ?? false;
  if (!fileRuleTool(call.tool)) return own.some(rule => fitsSubject(rule, call));
  const { touches } = traceCall(call, context);
  return touches.every(({ real }) => contents.some(content => pathRuleAllows(content, real, context)));
}
