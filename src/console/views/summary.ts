// Where an item stands, and why: the detail beside a list.

import { isDeepStrictEqual } from 'node:util';
import type { Criteria } from '../../operator/criteria.ts';
import type { Repair } from '../../operator/inspect.ts';
import { inConsole } from '../../operator/next-steps.ts';
import type { ItemDetail } from '../../operator/show.ts';
import { type Item, isUnwritten, maxRepairs, type Stage } from '../../pipeline/item.ts';
import { sendLines } from '../../pipeline/send-lines.ts';
import { blank, heading, type Paragraph, say } from '../draw/document.ts';
import { span } from '../draw/line.ts';
import { changesView } from './changes.ts';
import { fileView } from './draft.ts';
import { findingList } from './findings.ts';
import { requestView } from './request.ts';
import { type Diff, resultView } from './spec-result.ts';
import { costOf, entryRow } from './timeline.ts';

export type Subject = ItemDetail & { readonly repairs: readonly Repair[] };

const standings: Readonly<Record<Stage, (item: Item) => string>> = {
  planning: () => 'It is with the planner.',
  running: () => 'It is approved, and is being built in its own clone.',
  syncing: () => 'Its docs are being brought in line, and its checks run.',
  done: ({ spec }) =>
    spec?.run?.merged ? `It is merged, at ${spec.run.merged.slice(0, 7)}.` : 'It is ready for you to merge.',
  queued: item => `It waits for a runner to ${isUnwritten(item) ? 'write' : 'review'} it.`,
  writing: () => 'It is with the writer.',
  reviewing: () => 'It is in review.',
  repairing: ({ repairs }) => `Repair ${repairs} of ${maxRepairs} works on these findings.`,
  waiting: () => 'It waits in the inbox.',
  scheduled: ({ waits }) => `It passed review, and waits for ${waits ? 'its time' : 'a runner to send it'}.`,
  publishing: () => 'It is being sent.',
  published: () => 'Nothing is left to send.',
  quarantined: () => 'It stays here until you move it.',
  held: () => 'Requeue clears its errors and carries on.',
  discarded: () => 'It was discarded. Undo brings it back into quarantine.',
};

const repairView = ({ entry, change }: Repair, { findings }: Item): Paragraph[] => [
  blank,
  { line: [span(entry.text, 'heading'), costOf(entry)], landmark: true },
  ...(findings.length > 0 && isDeepStrictEqual(entry.findings, findings)
    ? [say('  It was given the findings that still stand.', 'faint')]
    : findingList(entry.findings ?? [], '  ')),
  ...(change ? changesView(change, 0) : []),
];

const midStep: readonly Stage[] = [
  'planning',
  'writing',
  'reviewing',
  'repairing',
  'publishing',
  'running',
  'syncing',
];
const latestEntries = 4;
/** The cursor passes over a row without waiting for a search of its whole text. */
const longestPreview = 100_000;

function textHeading(item: Item): string {
  const { spec, source } = item;
  if (isUnwritten(item)) return 'Topic';
  if (!spec) return `Draft, from ${source.path}`;
  return spec.id ? `Plan, in ${source.path}` : 'Request';
}

/** `doing` is what a runner is doing with it now, if one has it. */
export function summaryView(
  subject: Subject,
  { criteria, diff }: { readonly criteria?: Criteria; readonly diff?: Diff },
  doing?: string,
): Paragraph[] {
  const { item, repairs, timeline, text } = subject;
  if (item.request) return requestView(subject, item.request, criteria);
  return [
    say([inConsole(item.reason ?? ''), standings[item.stage](item)].filter(Boolean).join(' ')),
    ...sendLines(item).map(line => say(line)),
    ...(doing ? [say(`Now: ${doing}`, 'accent')] : []),
    ...(!doing && midStep.includes(item.stage) ? [say('No runner is working on it now.', 'attention')] : []),
    ...findingList(item.findings),
    ...(item.spec?.run ? resultView(item.spec.run, diff) : []),
    ...repairs.flatMap(repair => repairView(repair, item)),
    blank,
    heading('Latest'),
    ...timeline.slice(-latestEntries).map(entryRow),
    blank,
    heading(textHeading(item)),
    ...(text.length > longestPreview
      ? [say('It is long. The Draft section has it.', 'faint')]
      : fileView(text, item.findings)),
  ];
}
