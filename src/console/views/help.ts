import { blank, heading, type Paragraph, say } from '../draw/document.ts';
import { cell, span } from '../draw/line.ts';
import type { Binding } from '../keys.ts';

const signs: Readonly<Record<string, string>> = { up: '↑', down: '↓', left: '←', right: '→' };

export const keyNames = ({ keys }: Binding): string[] => keys.map(key => signs[key] ?? key);

export const grouped = (bindings: readonly Binding[]): [string, Binding[]][] =>
  [...new Set(bindings.map(({ group }) => group))].map(name => [
    name,
    bindings.filter(({ group }) => group === name),
  ]);

export function helpOf(bindings: readonly Binding[], working: readonly Binding[]): Paragraph[] {
  const row = (binding: Binding): Paragraph => {
    const works = working.includes(binding);
    const lead = cell(`${works ? '•' : ' '} ${keyNames(binding).join(' ')}`, 19, works ? 'strong' : 'faint');
    return { lead, line: [span(binding.does, works ? undefined : 'faint')] };
  };
  return [
    say('• marks the keys that work on the screen you came from.', 'faint'),
    ...grouped(bindings).flatMap(([name, rows]) => [blank, heading(name), ...rows.map(row)]),
  ];
}
