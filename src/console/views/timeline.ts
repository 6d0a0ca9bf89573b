import type { ItemDetail } from '../../operator/show.ts';
import type { LoggedEntry, LogKind } from '../../pipeline/log-entry.ts';
import { whoDid } from '../../pipeline/log-entry.ts';
import { dollars } from '../../text/dollars.ts';
import { localTime } from '../../text/local-time.ts';
import { blank, type Paragraph, say } from '../draw/document.ts';
import { type Line, span } from '../draw/line.ts';
import type { Tone } from '../draw/theme.ts';
import { findingList } from './findings.ts';

export const kindTones: Readonly<Partial<Record<LogKind, Tone>>> = {
  passed: 'good',
  approved: 'good',
  published: 'good',
  failed: 'bad',
  rejected: 'bad',
  quarantined: 'bad',
  held: 'bad',
  error: 'bad',
  asked: 'attention',
  paused: 'attention',
  overridden: 'attention',
};

export const costOf = ({ costUsd }: LoggedEntry) => span(costUsd ? `  ${dollars(costUsd)}` : '', 'accent');

const whoDidWhat = (entry: LoggedEntry): Line => [
  span(`${whoDid(entry)}: `, 'strong'),
  span(entry.text),
  costOf(entry),
];

export function entryRow(entry: LoggedEntry): Paragraph {
  const when = `${localTime(entry.at).slice(5, 16)}  v${entry.version ?? 1}`;
  const kind = span(`${entry.kind} `, kindTones[entry.kind]);
  return { lead: span(`${when}  `, 'faint'), line: [kind, span('by '), ...whoDidWhat(entry)] };
}

export function timelineView({ timeline, costUsd }: ItemDetail): Paragraph[] {
  const rows = timeline.flatMap(entry => {
    // A repair and a quarantine repeat the findings of the review just above them.
    const findings = entry.kind === 'repaired' || entry.kind === 'quarantined' ? [] : (entry.findings ?? []);
    return [entryRow(entry), ...findingList(findings, ' '.repeat(17))];
  });
  return [...rows, blank, say(`Cost in all: ${dollars(costUsd)}`, 'strong')];
}

/** One line of the log, in full. */
export const eventView = (entry: LoggedEntry): Paragraph[] => [
  {
    line: [
      span(entry.kind, kindTones[entry.kind]),
      span(` at ${localTime(entry.at)} by `),
      ...whoDidWhat(entry),
    ],
  },
  ...findingList(entry.findings ?? []),
];
