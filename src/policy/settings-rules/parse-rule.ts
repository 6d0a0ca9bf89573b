import type { ToolCall } from '../call.ts';
import { editTools, readTools, shellTools } from '../trace-call.ts';
import { fitsStars } from '../wildcard.ts';

export interface ParsedRule {
  readonly tool: string;
  /** Missing if the rule names a tool and nothing more. */
  readonly content?: string;
}

/** A malformed rule gives nothing, as in Claude Code. */
export function parseRule(text: string): ParsedRule | undefined {
  const [, tool, content] = /^([\w*.-]+)(?:\((.*)\))?$/s.exec(text.trim()) ?? [];
  if (tool === undefined) return undefined;
  return !content || content === '*' ? { tool } : { tool, content: content.replace(/\\([()])/g, '$1') };
}

export function coversTool(name: string, tool: string): boolean {
  if (name === 'Bash') return shellTools.includes(tool);
  if (name === 'Edit') return editTools.includes(tool);
  if (name === 'Read') return readTools.includes(tool);
  if (name === 'Task' || name === 'Agent') return tool === 'Task' || tool === 'Agent';
  const isServer = name.startsWith('mcp__') && name.split('__').length === 2;
  return fitsStars(name, tool) || (isServer && tool.startsWith(`${name}__`));
}

/** `x:*` and `x *` both mean `x`, alone or with more words. */
export function fitsWords(content: string, text: string): boolean {
  const stem = content.replace(/[: ]\*$/, '');
  return fitsStars(stem, text) || (stem !== content && fitsStars(`${stem} *`, text));
}

/** What a rule's content is compared with, for tools that neither run a command nor touch a file. */
export function subjectOf({ tool, input }: ToolCall): string | undefined {
  if (tool === 'WebFetch') {
    const url = String(input.url);
    return URL.canParse(url) ? `domain:${new URL(url).hostname.replace(/\.$/, '')}` : undefined;
  }
  if (tool === 'Skill') return typeof input.skill === 'string' ? input.skill.replace(/^\//, '') : undefined;
  if (tool !== 'Agent' && tool !== 'Task') return undefined;
  return typeof input.subagent_type === 'string' ? input.subagent_type : 'general-purpose';
}

export function fitsSubject({ tool, content = '*' }: ParsedRule, call: ToolCall): boolean {
  const subject = coversTool(tool, call.tool) ? subjectOf(call)?.toLowerCase() : undefined;
  const pattern = content.toLowerCase();
  return subject !== undefined && (fitsStars(pattern, subject) || fitsWords(pattern, subject));
}
