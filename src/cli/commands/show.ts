import { type ItemDetail, itemNamed, readVersionText, showItem, versionOf } from '../../operator/show.ts';
import { kickoffEffect, kickoffExhibits } from '../../operator/spec-kickoff.ts';
import { isAskId } from '../../pipeline/ask.ts';
import { maxRepairs, type Request } from '../../pipeline/item.ts';
import { sendLines } from '../../pipeline/send-lines.ts';
import { readAsk } from '../../store/asks.ts';
import { dollars } from '../../text/dollars.ts';
import { harmlessLine } from '../../text/harmless.ts';
import { askLines, exhibitLines } from '../ask-lines.ts';
import { entryLines, findingLine } from '../lines.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

const section = (title: string, lines: readonly string[]) =>
  lines.length > 0 ? ['', `-- ${title}`, ...lines] : [];

const asked: Readonly<Record<Request['kind'], string>> = {
  publish: 'publish',
  review: 'judge it by the rubric, and publish',
  kickoff: 'Kickoff Approval',
};

const requestLines = (
  { id, kind, destinations, texts, cautions, terms }: Request,
  timeline: ItemDetail['timeline'],
) =>
  section(`Request ${id}: ${asked[kind]}`, [
    ...(terms ? [kickoffEffect] : []),
    ...destinations.flatMap(destination => [
      `To ${destination}`,
      ...(texts?.[destination]?.split('\n').map(line => `  | ${line}`) ?? []),
    ]),
    ...cautions.map(caution => `! ${caution}`),
    ...(terms ? exhibitLines(kickoffExhibits({ timeline }, terms)) : []),
  ]);

function detailLines({ item, title, timeline, costUsd, text, metaText }: ItemDetail, version: number) {
  const facts = [
    item.stage,
    item.type,
    `repairs ${item.repairs}/${maxRepairs}`,
    dollars(costUsd),
    item.source.path,
  ];
  return [
    harmlessLine(`Item ${item.id}: ${title}`),
    facts.join(' | '),
    item.reason,
    ...(item.request ? requestLines(item.request, timeline) : []),
    ...section('Destinations', sendLines(item)),
    ...section(
      'Findings',
      item.findings.map((finding, index) => `${index + 1}. ${findingLine(finding)}`),
    ),
    ...section(
      'Failed at the sync gate',
      (item.spec?.run?.failures ?? []).map(({ command, output }) => `$ ${command}\n${output}`),
    ),
    ...section('Timeline', timeline.flatMap(entryLines)),
    ...section('Internal metadata, never published', metaText ? [metaText.trimEnd()] : []),
    ...section(
      'Images',
      versionOf(item, version).images.map(image => image.path),
    ),
    ...section(`Version ${version} of ${item.versions.length}`, [text.trimEnd()]),
  ];
}

export const show = (id: string, flags: Flags & { readonly at?: number }) =>
  withProject(async project => {
    if (isAskId(id)) {
      const { data: _, subject: __, ...shown } = (await readAsk(project.store, id)).value;
      return report(flags, shown, () => askLines(shown));
    }
    const latest = await showItem(project, await itemNamed(project, id));
    const version = flags.at ?? latest.item.versions.length;
    const detail = flags.at
      ? { ...latest, ...(await readVersionText(project, versionOf(latest.item, version))) }
      : latest;
    const { item, ...rest } = detail;
    const { type, stage, repairs, findings, reason, request, versions, errors } = item;
    const shown = {
      id: item.id,
      type,
      stage,
      repairs,
      findings,
      reason,
      request,
      errors,
      source: item.source.path,
      spec: item.spec,
      kickoff: item.kickoff,
      sends: item.sends,
      waits: item.waits,
    };
    const rubric =
      request?.kind === 'review'
        ? (await import('../../operator/rubric-text.ts')).rubricText(project, type)
        : '';
    report(flags, { ...shown, versions, version, ...rest }, () => [
      ...detailLines(detail, version),
      ...section('The rubric, for you to judge by', rubric ? [rubric] : []),
    ]);
  });
