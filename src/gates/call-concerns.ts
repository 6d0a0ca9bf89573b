// What makes a tool call the business of more than the guard. This runs for every call, so it reads nothing.
import type { ToolCall } from '../policy/call.ts';
import { names } from '../policy/flags.ts';
import type { Command } from '../policy/trace.ts';

/** No alias can take one of git's own names. */
const neverCommitting = names(
  'status diff log show add rm mv restore branch switch checkout fetch push stash tag grep blame rev-parse ls-files remote config reset describe rev-list ls-tree cat-file merge-base reflog shortlog',
);

/** It commits, or is an alias that might. */
export const mayCommit = ({ program, args: [verb = ''] }: Command): boolean =>
  program === 'git' && !neverCommitting.has(verb);

/** With or without a slash, or a plugin's name before it. */
export const isRunSpec = (name: unknown): boolean => /(^|[:/])run-spec(\s|$)/i.test(String(name).trim());

export const startsRunSpec = ({ tool, input }: ToolCall): boolean =>
  tool === 'Skill' && isRunSpec(input.skill);
