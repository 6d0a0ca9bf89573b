// How each kind of record is drawn as a row of a list.

import type { Status } from '../operator/status.ts';
import { isUrgent } from '../pipeline/ask.ts';
import { maxRepairs } from '../pipeline/item.ts';
import type { LoggedEntry } from '../pipeline/log-entry.ts';
import { type InboxRow, isDraftRow, type Row } from '../pipeline/row.ts';
import type { Work } from '../store/runners.ts';
import { age, elapsed } from '../text/age.ts';
import { localMinute, localTime } from '../text/local-time.ts';
import { plural } from '../text/plural.ts';
import { cell, type Line, lineWidth, type Span, span } from './draw/line.ts';
import { stageTones } from './draw/theme.ts';
import { kindTones } from './views/timeline.ts';

export interface RowContext {
  readonly status: Status;
  readonly now: number;
  readonly width: number;
  /** The length of the longest id in view. */
  readonly digits: number;
}

export interface ListRow {
  /** Rises down the list, and names the row. */
  readonly order: number;
  readonly item?: number;
  /** The id of a request that is no item's stage. */
  readonly ask?: string;
  /** The id that a mark on it has. */
  readonly request?: string;
  readonly event?: LoggedEntry;
  readonly draw: (context: RowContext) => Line;
}

export interface Table<T> {
  readonly headings: (context: RowContext) => Line;
  readonly rowOf: (record: T) => ListRow;
}

export interface Column<T> {
  readonly name: string;
  /** The last column has none, and takes the rest. */
  readonly width?: (context: RowContext) => number;
  /** The narrowest list that has room for it. */
  readonly from?: number;
  readonly text: (record: T, context: RowContext) => Span;
}

export function table<T>(
  identify: (record: T) => Omit<ListRow, 'draw'>,
  columns: readonly Column<T>[],
  last: { readonly name: string; readonly text: (record: T, context: RowContext, room: number) => Line },
): Table<T> {
  const cells = (context: RowContext, textOf: (column: Column<T>) => Span) =>
    columns
      .filter(column => context.width >= (column.from ?? 0))
      .map(column => {
        const { text, tone } = textOf(column);
        return cell(text, column.width?.(context) ?? column.name.length, tone);
      });
  return {
    headings: context => [...cells(context, ({ name }) => span(name)), span(last.name)],
    rowOf: record => ({
      ...identify(record),
      draw: context => {
        const fixed = cells(context, column => column.text(record, context));
        return [...fixed, ...last.text(record, context, context.width - lineWidth(fixed))];
      },
    }),
  };
}

const spinner = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
export const spinnerStepMs = 125;

export const workOn = ({ runners }: Status, item: number | undefined): Work | undefined =>
  runners.flatMap(runner => runner.work).find(work => work.item === item);

/** A title, with a remark at the far end of the row. */
export const titleWith = (title: string, remark: Span, room: number): Line => [
  cell(title, Math.max(room >> 1, room - lineWidth([remark]) - 2)),
  remark,
];

export function liveTitle({ id, title, dueAt }: Row, { status, now }: RowContext, room: number): Line {
  const work = workOn(status, id);
  if (!work)
    return dueAt ? titleWith(title, span(`at ${localMinute(dueAt).slice(5)}`, 'faint'), room) : [span(title)];
  const spin = spinner[Math.floor(now / spinnerStepMs) % spinner.length];
  // The spinner keeps its place while the words after it change.
  return [
    cell(title, Math.min(lineWidth([span(title)]), Math.floor(room * 0.45))),
    span(`${spin} ${elapsed(now - work.since)} ${work.doing ?? work.step}`, 'accent'),
  ];
}

const type: Column<{ type: string }> = {
  name: 'TYPE',
  width: () => 7,
  from: 64,
  text: row => span(row.type),
};

export const idColumn: Column<Row> = {
  name: 'ID',
  width: ({ digits }) => digits,
  text: row => span(String(row.id)),
};

const itemColumns: readonly Column<Row>[] = [
  idColumn,
  { name: 'STAGE', width: () => 11, text: row => span(row.stage, stageTones[row.stage]) },
  { name: 'REPAIRS', from: 52, text: row => span(`${row.repairs}/${maxRepairs}`) },
  { name: 'AGE', width: () => 4, from: 58, text: (row, { now }) => span(age(now - row.createdAt), 'faint') },
  type,
];

export const newestFirst = ({ id }: Row) => ({ order: -id, item: id });

export const itemTable = table(newestFirst, itemColumns, { name: 'TITLE', text: liveTitle });

export const quarantineTable = table(newestFirst, itemColumns, {
  name: 'TITLE',
  text: ({ title, findings }, _, room) =>
    findings.length > 0
      ? titleWith(title, span(plural(findings.length, 'finding'), 'faint'), room)
      : [span(title)],
});

/** The store lists other requests after those of items, whose ids have nine digits at most. */
const afterItems = 1e9;

export const requestTable = table<InboxRow>(
  row => ({
    request: row.id,
    ...(isDraftRow(row)
      ? { order: row.item, item: row.item }
      : { order: (isUrgent(row) ? -afterItems : afterItems) + Number(row.id.slice(1)), ask: row.id }),
  }),
  [
    { name: 'ID', width: ({ digits }) => digits, text: row => span(row.id) },
    { name: 'KIND', width: () => 12, text: row => span(row.kind, 'attention') },
    { name: 'AGE', width: () => 4, from: 52, text: (row, { now }) => span(age(now - row.at), 'faint') },
    type,
  ],
  {
    name: 'TITLE',
    text: ({ title, cautions }, _, room) =>
      cautions.length > 0
        ? titleWith(title, span(`! ${plural(cautions.length, 'caution')}`, 'bad'), room)
        : [span(title)],
  },
);

export const eventTable = table<LoggedEntry>(
  event => ({ order: -event.seq, item: event.item, event }),
  [
    { name: 'WHEN', width: () => 11, from: 64, text: ({ at }) => span(localTime(at).slice(5, 16), 'faint') },
    { name: 'ID', width: ({ digits }) => digits, text: ({ item }) => span(String(item ?? '-')) },
    { name: 'WHO', width: () => 8, text: ({ actor }) => span(actor) },
    { name: 'DID', width: () => 11, text: ({ kind }) => span(kind, kindTones[kind]) },
  ],
  {
    name: 'WHAT',
    text: ({ machine, text }) => [...(machine ? [span(`@${machine} `, 'faint')] : []), span(text)],
  },
);
