// The board: a row for each SPEC, and a column for each part of its way. Rows keep their place as SPECs move.
import type { Stage } from '../pipeline/item.ts';
import type { Row } from '../pipeline/row.ts';
import { type Span, span } from './draw/line.ts';
import { stageTones } from './draw/theme.ts';
import { type Column, idColumn, liveTitle, newestFirst, table, titleWith } from './rows.ts';

const way: readonly { readonly name: string; readonly stages: readonly Stage[]; readonly word: string }[] = [
  { name: 'PLAN', stages: ['planning'], word: 'now' },
  { name: 'AUDIT', stages: ['queued', 'reviewing', 'repairing', 'quarantined'], word: 'now' },
  { name: 'KICKOFF', stages: ['waiting'], word: 'you' },
  { name: 'RUN', stages: ['running'], word: 'now' },
  { name: 'SYNC', stages: ['syncing'], word: 'now' },
];

/** These stages have no column, so they are said after the title. */
const atRest: readonly Stage[] = ['done', 'held', 'quarantined', 'discarded'];

function markAt(column: number, { stage, heldAt }: Row): Span {
  const reached =
    stage === 'done' ? way.length : way.findIndex(({ stages }) => stages.includes(heldAt ?? stage));
  if (column < reached) return span('✓', 'good');
  if (column > reached) return span('·', 'faint');
  return span(atRest.includes(stage) ? '!' : (way[column]?.word ?? ''), stageTones[stage] ?? 'accent');
}

function remarkOf({ stage, result }: Row): Span {
  if (result?.merged) return span('merged', 'faint');
  if (stage === 'done' && result?.failures) return span(`done, ${result.failures} failed`, 'bad');
  return span(stage, stageTones[stage]);
}

const wayColumns = way.map(({ name }, at): Column<Row> => ({ name, text: row => markAt(at, row) }));

export const specTable = table(newestFirst, [idColumn, ...wayColumns], {
  name: 'SPEC',
  text: (row, context, room) =>
    atRest.includes(row.stage) ? titleWith(row.title, remarkOf(row), room) : liveTitle(row, context, room),
});
