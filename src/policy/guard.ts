import { resolve } from 'node:path';
import type { GuardContext, Ruling, ToolCall } from './call.ts';

const constitution = /rubrics\/|\.claude\/(agents|skills|settings)|\.moai\/(config|state)/i;
const propose = 'Agents cannot change what judges them. Propose the change in .moai/proposals/.';

/** deny, then ask; with no objection, Claude Code's own rules decide. */
export function guard(call: ToolCall, context: GuardContext): Ruling {
  const { command, file_path: path } = call.input;
  if (typeof path === 'string' && call.tool !== 'Read') {
    const real = context.realPath(resolve(call.cwd, path));
    if (constitution.test(real) && !real.includes('.moai/proposals/'))
      return { decision: 'deny', rule: 'constitution', reason: propose };
  }
  if (typeof command !== 'string') return { decision: 'none' };
  if (constitution.test(command.split('>')[1] ?? ''))
    return { decision: 'deny', rule: 'constitution', reason: propose };
  if (/git (reset --hard|clean|push (-f|--force))|rm -rf [~/]|moai approve/.test(command))
    return { decision: 'deny', rule: 'destructive', reason: 'This destroys work.' };
  if (/git push|npm publish/.test(command))
    return { decision: 'ask', rule: 'git-push', reason: 'This leaves the machine.' };
  return { decision: 'none' };
}
