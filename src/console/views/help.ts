import { blank, heading, isNarrow, type Paragraph, say } from '../draw/document.ts';
import { cell, span } from '../draw/line.ts';
import type { Binding } from '../keys.ts';

/** In the order in which a newcomer needs them. */
export const groups = [
  'Move',
  'Read an item',
  'Answer a request',
  'Act on an item',
  'Find',
  'Autonomy',
  'Console',
] as const;

const signs: Readonly<Record<string, string>> = { up: '↑', down: '↓', left: '←', right: '→' };

export const keyNames = ({ keys }: Binding): string[] => keys.map(key => signs[key] ?? key);

export const grouped = (bindings: readonly Binding[]): [string, Binding[]][] =>
  groups.map(name => [name, bindings.filter(({ group }) => group === name)]);

export function helpOf(
  bindings: readonly Binding[],
  working: readonly Binding[],
  width: number,
): Paragraph[] {
  const row = (binding: Binding): Paragraph => {
    const works = working.includes(binding);
    const names = `${works ? '•' : ' '} ${keyNames(binding).join(' ')}`;
    const lead = cell(names, Math.max(names.length, isNarrow(width) ? 8 : 19), works ? 'strong' : 'faint');
    return { lead, line: [span(binding.does, works ? undefined : 'faint')] };
  };
  return [
    say('• marks the keys that work on the screen you came from.', 'faint'),
    ...grouped(bindings).flatMap(([name, rows]) => [blank, heading(name), ...rows.map(row)]),
  ];
}
