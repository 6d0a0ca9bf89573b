// Where an item stands, and why: the detail beside a list.
import type { Criteria } from '../../operator/criteria.ts';
import type { Repair } from '../../operator/inspect.ts';
import type { ItemDetail } from '../../operator/show.ts';
import { type Item, maxRepairs, type Stage } from '../../pipeline/item.ts';
import { blank, heading, type Paragraph, say } from '../draw/document.ts';
import { span } from '../draw/line.ts';
import { changesView } from './changes.ts';
import { fileView } from './draft.ts';
import { findingList } from './findings.ts';
import { requestView } from './request.ts';
import { costOf, entryRow } from './timeline.ts';

export type Subject = ItemDetail & { readonly repairs: readonly Repair[] };

const standings: Readonly<Record<Stage, (item: Item) => string>> = {
  queued: () => 'It waits for a runner to review it.',
  reviewing: () => 'It is being reviewed.',
  repairing: ({ repairs }) => `Repair ${repairs} of ${maxRepairs} works on these findings.`,
  waiting: () => 'It waits in the inbox.',
  scheduled: () => 'It passed review, and waits for a runner to send it.',
  publishing: () => 'It is being sent.',
  published: ({ sends }) => `Published to ${Object.keys(sends).join(', ')}`,
  quarantined: () => 'It stays here until you move it.',
  held: () => 'Requeue clears its errors and carries on.',
  discarded: () => 'It was discarded. Undo brings it back into quarantine.',
};

const repairView = ({ entry, change }: Repair): Paragraph[] => [
  blank,
  { line: [span(entry.text, 'heading'), costOf(entry)], landmark: true },
  ...findingList(entry.findings ?? [], '  '),
  ...(change ? changesView(change, 0) : []),
];

const latestEntries = 4;
/** The cursor passes over a row without waiting for a search of its whole text. */
const longestPreview = 100_000;

/** `doing` is what an agent is doing with it now. */
export function summaryView(subject: Subject, criteria?: Criteria, doing?: string): Paragraph[] {
  const { item, repairs, timeline, text } = subject;
  if (item.request) return requestView(subject, item.request, criteria);
  return [
    say([item.reason, standings[item.stage](item)].filter(Boolean).join(' ')),
    ...(doing ? [say(`Now: ${doing}`, 'accent')] : []),
    ...findingList(item.findings),
    ...repairs.flatMap(repairView),
    blank,
    heading('Latest'),
    ...timeline.slice(-latestEntries).map(entryRow),
    blank,
    heading(`Draft, from ${item.source.path}`),
    ...(text.length > longestPreview
      ? [say('It is long. The Draft section has it.', 'faint')]
      : fileView(text, item.findings)),
  ];
}
