// What a person reads before they answer. Each kind of request is a row of `views`.
import type { Criteria } from '../../operator/criteria.ts';
import type { ItemDetail } from '../../operator/show.ts';
import { kickoffEffect, kickoffExhibits } from '../../operator/spec-kickoff.ts';
import { currentVersion, type Request } from '../../pipeline/item.ts';
import { blank, heading, type Paragraph, say } from '../draw/document.ts';
import { span } from '../draw/line.ts';
import { fileView } from './draft.ts';
import { exhibitView } from './exhibit.ts';

type View = (detail: ItemDetail, request: Request, criteria?: Criteria) => Paragraph[];

export const cautionsOf = ({ cautions }: Pick<Request, 'cautions'>): Paragraph[] =>
  cautions.map(caution => ({ lead: span('! ', 'bad'), line: [span(caution, 'bad')] }));

export const labelled = (label: string, text: string): Paragraph => ({
  lead: span(label, 'faint'),
  line: [span(text, 'accent')],
});

const parcel: View = ({ item, text, metaText }, request) => [
  ...request.destinations.map(destination => labelled('Goes to: ', destination)),
  ...currentVersion(item).images.map(image => labelled('With:    ', image.path)),
  ...cautionsOf(request),
  ...Object.entries(request.texts ?? {}).flatMap(([destination, exact]) => [
    ...exhibitView({ heading: `As it goes to ${destination}`, format: 'text', text: exact }),
    blank,
  ]),
  ...fileView(text),
  ...(metaText === undefined
    ? []
    : [blank, heading('Metadata, which is not published'), ...fileView(metaText)]),
];

function criteriaView(criteria: Criteria | undefined): Paragraph[] {
  if (!criteria) return [blank, say('Reading the rubric…', 'faint')];
  return criteria.files.flatMap(({ path, text }) => [
    blank,
    heading(`Judge it by ${path}`),
    ...fileView(text),
  ]);
}

const views: Readonly<Record<Request['kind'], View>> = {
  // The commands are last, because an approval needs the end on screen.
  kickoff: (detail, request) => [
    say(`Kickoff Approval. ${kickoffEffect} The audit and the commands follow the plan.`),
    ...cautionsOf(request),
    ...fileView(detail.text),
    ...(request.terms ? kickoffExhibits(detail, request.terms) : []).flatMap(each => [
      blank,
      ...exhibitView(each),
    ]),
  ],
  publish: (detail, request) => [
    say('It passed review. Approving publishes this text.'),
    ...parcel(detail, request),
  ],
  review: (detail, request, criteria) => [
    say('You are the critic: the rubric follows the text. Approving publishes it.'),
    ...(criteria?.fault ? [say(criteria.fault, 'bad')] : []),
    ...parcel(detail, request),
    ...criteriaView(criteria),
  ],
};

export const requestView: View = (detail, request, criteria) =>
  views[request.kind](detail, request, criteria);
