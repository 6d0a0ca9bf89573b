import { type CommandRow, nameOf } from '../../src/cli/command-row.ts';
import { commands } from '../../src/cli/command-table.ts';

export const flagsOf = (row: CommandRow) =>
  (row.flags ?? []).flatMap(([flags]) => flags.match(/--?[a-z][a-z-]*/g) ?? []);

/** The arguments of a shell line that runs moai, up to a comment, a pipe or a redirection. */
export function moaiArguments(line: string): string[] | undefined {
  const rest = /^(?:\w+=\S* )*moai( .*)?$/.exec(line);
  if (!rest) return undefined;
  const words = rest[1]?.match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
  const end = words.findIndex(word => /^[#|<>&]/.test(word));
  return words.slice(0, end < 0 ? undefined : end).map(word => word.replace(/^(["'])(.*)\1$/, '$2'));
}

/** What the command table does not know of these arguments. */
export function unknownIn(args: readonly string[]): string[] {
  const [name = '', ...rest] = /^[a-z]/.test(args[0] ?? '') ? args : ['console', ...args];
  const row = commands.find(each => nameOf(each) === name);
  if (!row) return [name];
  if (row.passesArguments) return [];
  return rest.filter(word => word.startsWith('-') && ![...flagsOf(row), '--json'].includes(word));
}
