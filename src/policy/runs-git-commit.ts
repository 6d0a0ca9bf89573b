import type { GuardContext, ToolCall } from './call.ts';

/** Each commit that the call would make, with the folder that git would work in. */
export function runsGitCommit(call: ToolCall, _context: GuardContext): { cwd: string }[] {
  return /\bgit commit\b/.test(String(call.input.command)) ? [{ cwd: call.cwd }] : [];
}
