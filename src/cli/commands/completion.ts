import { badInput } from '../../errors.ts';
import { stages } from '../../pipeline/item.ts';
import { tiers } from '../../policy/tiers.ts';
import { fold } from '../../text/fold.ts';
import { type CommandRow, type Flag, jsonFlag, nameOf } from '../command-row.ts';
import { bash, fish, type Offer, shells, zsh } from '../completion-scripts.ts';
import { initValues } from '../init-flags.ts';
import { type Flags, report } from '../output.ts';

const scripts = { bash, zsh, fish };

/** By a flag's placeholder. */
const values: Readonly<Record<string, readonly string[]>> = { tier: tiers, stage: stages, ...initValues };

function flagOffer([spelling, does]: Flag): Offer['flags'][number] {
  const [name = '', placeholder] = spelling.slice(spelling.indexOf('--')).split(' ');
  return { name, does, values: placeholder ? (values[placeholder.slice(1, -1)] ?? []) : undefined };
}

function offerOf(row: CommandRow): Offer {
  const { does, choices = [], flags = [], passesArguments } = row;
  const shared: Flag[] = passesArguments ? [] : [jsonFlag, ['--help', 'show the usage']];
  return { name: nameOf(row), does, choices, flags: [...flags, ...shared].map(flagOffer) };
}

export const completionOf = (commands: readonly CommandRow[]) => async (given: string, flags: Flags) => {
  const shell = shells.find(name => name === fold(given));
  if (!shell) throw badInput(`There is no completion for "${given}". Use one of ${shells.join(', ')}.`);
  const help = {
    name: 'help',
    does: 'show the usage of a command',
    choices: commands.map(nameOf),
    flags: [],
  };
  const script = scripts[shell]([...commands.map(offerOf), help]);
  report(flags, { shell, script }, () => script.split('\n'));
};
