import type { CommandRow } from './command-row.ts';
import { shells } from './completion-scripts.ts';

/** It is a row of the table that it describes, and so is handed the table. */
export const completionCommand = (table: () => readonly CommandRow[]): CommandRow => ({
  group: 'Set up',
  usage: 'completion <shell>',
  choices: shells,
  forAgents: 'always',
  does: 'print the script that completes commands in bash, zsh or fish',
  example: 'eval "$(moai completion bash)"',
  load: async () => (await import('./commands/completion.ts')).completionOf(table()),
});
