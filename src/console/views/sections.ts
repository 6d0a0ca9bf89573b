// The sections of an opened item, and which document the screen is showing.
import { messageOf } from '../../errors.ts';
import { currentVersion, type Item } from '../../pipeline/item.ts';
import { blank, type Document, heading, say } from '../draw/document.ts';
import { workOn } from '../rows.ts';
import { type Data, type State, selectedRow } from '../state.ts';
import { askView } from './ask.ts';
import { changesView } from './changes.ts';
import { fileView } from './draft.ts';
import { type Subject, summaryView } from './summary.ts';
import { eventView, timelineView } from './timeline.ts';

export const sectionNames = ['summary', 'draft', 'metadata', 'timeline', 'changes'] as const;

export type SectionName = (typeof sectionNames)[number];

function metadataView({ item, metaText }: Subject): Document {
  if (item.spec)
    return [
      say(`Folder: ${item.source.path}`),
      ...(item.spec.request ? [blank, heading('Request'), ...fileView(item.spec.request)] : []),
    ];
  const { name, images } = currentVersion(item);
  const findings = item.findings.filter(({ field }) => field?.startsWith('meta.'));
  return [
    say(`Type: ${item.type}`),
    say(`Source: ${item.source.path}`),
    say(`Published as: ${name}`),
    ...images.map(({ path }) => say(`Image: ${path}`)),
    blank,
    heading('Internal metadata: reviewed, never published'),
    ...(metaText === undefined
      ? [say('It has none.', 'faint')]
      : fileView(
          metaText,
          findings.map(finding => ({ ...finding, line: undefined })),
        )),
  ];
}

const versionName = ({ versions }: Item, number: number) => `version ${number} (${versions[number - 1]?.by})`;

function comparisonView({ item }: Subject, { comparison }: Data): Document {
  if (!comparison || item.versions.length === 1)
    return [say('It has one version, so nothing has changed.', 'faint')];
  const pair = `From ${versionName(item, comparison.from)} to ${versionName(item, comparison.to)}`;
  return [say(`${pair}, of ${item.versions.length}`, 'strong'), ...changesView(comparison, 2)];
}

function doingOf({ status, subject }: Data): string | undefined {
  const work = workOn(status, subject?.item.id);
  return work?.doing ?? work?.step;
}

export const sections: Readonly<
  Record<SectionName, { readonly title: string; readonly view: (subject: Subject, data: Data) => Document }>
> = {
  summary: { title: 'Summary', view: (subject, data) => summaryView(subject, data, doingOf(data)) },
  draft: { title: 'Draft', view: ({ text, item }) => fileView(text, item.findings) },
  metadata: { title: 'Metadata', view: metadataView },
  timeline: { title: 'Timeline', view: timelineView },
  changes: { title: 'Changes', view: comparisonView },
};

let last: { readonly from: readonly unknown[]; readonly document: Document } | undefined;

/** The same document for as long as it is made of the same things, so that its wrapped rows are kept. */
function remembered(from: readonly unknown[], make: () => Document): Document {
  if (!last || from.some((part, at) => part !== last?.from[at])) last = { from, document: make() };
  return last.document;
}

const faultView = (text: string): Document => [
  blank,
  ...text.split('\n').map(line => say(line, 'bad')),
  blank,
  say('The console tries again every few seconds.', 'faint'),
];

export function documentOf(state: State): Document {
  const { data, sheet, opened } = state;
  if (!data) return faultView(messageOf(state.fault));
  if (sheet) return sheet.document;
  const event = opened ? undefined : selectedRow(state)?.event;
  if (event) return eventView(event);
  const { subject, ask, page } = data;
  if (page) return page;
  if (ask) return remembered([ask], () => askView(ask));
  if (opened?.ask) return [blank, say(`Request ${opened.ask} is no longer open. Esc goes back.`)];
  if (!subject) return [];
  if (subject.fault !== undefined) return faultView(subject.fault);
  const { view } = sections[opened?.section ?? 'summary'];
  return remembered([view, subject, data.criteria, data.comparison, data.diff, doingOf(data)], () =>
    view(subject, data),
  );
}
