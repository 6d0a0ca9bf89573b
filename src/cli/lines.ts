// The records that several commands print, as lines of text.
import type { Finding } from '../pipeline/finding.ts';
import { maxRepairs, type Stage, stages } from '../pipeline/item.ts';
import { type LoggedEntry, whoDid } from '../pipeline/log-entry.ts';
import type { Row } from '../pipeline/row.ts';
import { dollars } from '../text/dollars.ts';
import { harmlessLine } from '../text/harmless.ts';
import { localMinute, localTime } from '../text/local-time.ts';

/** Columns that line up. The last is free text, of any width. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths =
    rows[0]?.map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0)) ?? [];
  return rows.map(row =>
    row
      .map((cell, at) => (at < row.length - 1 ? cell.padEnd(widths[at] ?? 0) : harmlessLine(cell)))
      .join('  '),
  );
}

export const itemTable = (rows: readonly Row[]): string[] =>
  table([
    ['ID', 'STAGE', 'REPAIRS', 'TYPE', 'TITLE'],
    ...rows.map(row => [
      String(row.id),
      row.stage,
      `${row.repairs}/${maxRepairs}`,
      row.type,
      row.dueAt ? `${row.title}  (at ${localMinute(row.dueAt)})` : row.title,
    ]),
  ]);

export const stageCounts = (counts: Readonly<Record<Stage, number>>): string =>
  stages
    .filter(stage => counts[stage] > 0)
    .map(stage => `${counts[stage]} ${stage}`)
    .join(', ');

export const findingLine = ({ item, message, quote, line }: Finding): string =>
  harmlessLine(`[${item}] ${line ? `line ${line}: ` : ''}${message}${quote ? `  "${quote}"` : ''}`);

export function entryLines(entry: LoggedEntry): string[] {
  const { at, item, kind, text, costUsd, findings = [] } = entry;
  const cost = costUsd ? ` (${dollars(costUsd)})` : '';
  const head = `${localTime(at)}  ${String(item ?? '-').padStart(3)}  ${kind.padEnd(11)}  ${whoDid(entry)}: ${text}${cost}`;
  // A repair and a quarantine repeat the findings of the review just above them.
  const listed = kind === 'repaired' || kind === 'quarantined' ? [] : findings;
  return [harmlessLine(head), ...listed.map(finding => `    ${findingLine(finding)}`)];
}
