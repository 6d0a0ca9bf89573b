import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { refuseAgents } from './agent-access.ts';
import { type CommandRow, jsonFlag } from './command-row.ts';
import { commands } from './command-table.ts';

function add(parent: Command, row: CommandRow): void {
  const [name = '', ...operands] = row.usage.split(' ');
  const command = parent
    .command(name)
    .helpGroup(`${row.group}:`)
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

function createProgram(): Command {
  const program = new Command('moai')
    .description(description)
    .version(version)
    .exitOverride()
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('before', 'Example: moai init, then moai submit drafts/post.md, then moai\n');
  for (const row of commands) add(program, row);
  return program;
}

export async function runCommandLine(args: readonly string[]): Promise<void> {
  // With no command, moai opens the console.
  const bare = args.every(arg => ['--no-run', '--json'].includes(arg));
  const [name = '', ...rest] = bare ? ['console', ...args] : args;
  const passes = commands.some(row => row.passesArguments && row.usage.startsWith(`${name} `));
  try {
    await createProgram().parseAsync([name, ...(passes ? ['--'] : []), ...rest], { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  }
}
