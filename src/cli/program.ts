import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { badInput } from '../errors.ts';
import { refuseAgents } from './agent-access.ts';
import { type CommandRow, jsonFlag, nameOf } from './command-row.ts';
import { commandGroups, commands } from './command-table.ts';

function add(parent: Command, row: CommandRow): void {
  const [name = '', ...operands] = row.usage.split(' ');
  const command = parent
    .command(name)
    .description(row.does)
    .addHelpText('before', `Example: ${row.example}\n`);
  for (const operand of operands) command.argument(operand);
  for (const [flags, does, parse] of row.flags ?? []) {
    if (parse) command.option(flags, does, parse);
    else command.option(flags, does);
  }
  if (!row.passesArguments) command.option(...jsonFlag);
  command.action(async () => {
    refuseAgents(row, name, command.processedArgs);
    const action = (await row.load()) as (...given: unknown[]) => Promise<void>;
    await action(...command.processedArgs, command.opts());
  });
}

const rowNamed = (name: string) => commands.find(row => nameOf(row) === name);

/** With the one command that was named. Only help and suggestions need them all. */
function createProgram(named: CommandRow | undefined): Command {
  const program = new Command('moai')
    .description(description)
    .version(version)
    .exitOverride()
    .enablePositionalOptions()
    // Wrong usage is reported as every other error is: see `usageError`.
    .configureOutput({ outputError: () => {} })
    // Without "[options]" after each name, the list fits 80 columns.
    .configureHelp({ subcommandTerm: command => rowNamed(command.name())?.usage ?? 'help [command]' })
    .addHelpText('before', 'Example: moai init, then moai submit drafts/post.md, then moai\n');
  for (const [heading, rows] of Object.entries(commandGroups)) {
    program.commandsGroup(`${heading}:`);
    for (const row of rows) if (!named || row === named) add(program, row);
  }
  return program.commandsGroup('Help:').helpCommand(true);
}

function usageError({ message, code }: CommanderError, row: CommandRow | undefined) {
  const lines = [
    message.replace(/^error: /, ''),
    row && `Example: ${row.example}`,
    !row && code === 'commander.unknownOption' && 'Flags come after the command, as in: moai list --json',
    'Add --help to see the usage.',
  ];
  return badInput(lines.filter(Boolean).join('\n'));
}

export async function runCommandLine(args: readonly string[]): Promise<void> {
  // With no command, moai opens the console.
  const bare = args.every(arg => ['--no-run', '--json'].includes(arg));
  const [name = '', ...rest] = bare ? ['console', ...args] : args;
  const row = rowNamed(name);
  const passes = row?.passesArguments && !['--help', '-h'].includes(rest.join(' '));
  try {
    await createProgram(row).parseAsync([name, ...(passes ? ['--'] : []), ...rest], { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
    // For a command that it does not know, "moai help" has printed the list.
    if (error.code === 'commander.help') throw badInput(`There is no command "${rest[0]}".`);
    throw usageError(error, row);
  }
}
