// To add a command, write its action in commands/, and give it a row in its group's file in table/.
// The rows drive the parser, --help and the completion scripts.
import type { CommandRow } from './command-row.ts';
import { shells } from './completion-scripts.ts';
import { decideCommands } from './table/decide.ts';
import { lookCommands } from './table/look.ts';
import { setUpCommands } from './table/set-up.ts';
import { workCommands } from './table/work.ts';

/** Its row is here because its action needs the whole table. */
const completion: CommandRow = {
  usage: 'completion <shell>',
  choices: shells,
  forAgents: 'always',
  does: 'print the script that completes commands in bash, zsh or fish',
  example: 'eval "$(moai completion bash)"',
  load: async () => (await import('./commands/completion.ts')).completionOf(commands),
};

/** By their headings in --help. */
export const commandGroups: Readonly<Record<string, readonly CommandRow[]>> = {
  'Set up': [...setUpCommands, completion],
  Work: workCommands,
  Look: lookCommands,
  Decide: decideCommands,
};

export const commands: readonly CommandRow[] = Object.values(commandGroups).flat();
