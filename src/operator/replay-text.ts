// A replay in words, the same on the command line and in the console.
import type { Replayed } from '../pipeline/replay.ts';
import { dollars } from '../text/dollars.ts';
import { harmlessLine } from '../text/harmless.ts';
import { plural } from '../text/plural.ts';
import type { Replay, ReplayPlan } from './replay.ts';

const findingsShown = 3;

function nothingToReplay({ mode, types }: ReplayPlan): string {
  if (mode === 'agreement')
    return 'Nothing has changed, and you have not yet approved, rejected or overridden a draft. There is nothing to replay.';
  if (types.length === 0)
    return 'It changes no rubric, facts or critic of these drafts, so no verdict can flip.';
  return `No draft of ${types.join(', ')} has been reviewed yet. There is nothing to replay.`;
}

export const priceOf = ({ reviews, likelyUsd }: ReplayPlan): string =>
  `${plural(reviews, 'review')}, likely to cost ${dollars(likelyUsd)}`;

export function planLines(plan: ReplayPlan): string[] {
  const { mode, types, checked, available, reviews, likelyUsd, leftUsd, commandsLeftOut } = plan;
  if (checked.length === 0) return [nothingToReplay(plan)];
  const drafts = `${checked.length < available ? `${checked.length} of ` : ''}${plural(available, 'past draft')}`;
  const what =
    mode === 'agreement'
      ? `Nothing has changed, so this sets the present review against your own decisions, on ${drafts}.`
      : `This runs the ${mode} over ${drafts} (${types.join(', ')}).`;
  const free = checked.length - reviews;
  const price = `It takes ${priceOf(plan)}${free > 0 ? `; the machine checks leave ${free} with no need of one` : ''}.`;
  return [
    what,
    reviews > 0 ? price : 'It takes no review, and costs nothing.',
    ...(likelyUsd > leftUsd ? [`Today's budget has ${dollars(leftUsd)} left, and it stops there.`] : []),
    ...commandsLeftOut.map(command => harmlessLine(`Not run until it is accepted: ${command}`)),
  ];
}

const deeds = { approved: 'you approved it', rejected: 'you rejected it', overridden: 'you overrode it' };

function draftLines(draft: Replayed): string[] {
  const { item, version, title, was, now, person, flipped } = draft;
  const name = `  item ${item} v${version} "${title}"`;
  if ('reason' in draft) return [name, `    ${draft.reason}`].map(harmlessLine);
  const more = draft.findings.length - findingsShown;
  return [
    `${name}: ${flipped ? `${was} -> ${now}` : `still ${now}`}${person ? `, ${deeds[person]}` : ''}`,
    ...draft.findings.slice(0, findingsShown).map(finding => `    [${finding.item}] ${finding.message}`),
    ...(more > 0 ? [`    and ${more} more`] : []),
  ].map(harmlessLine);
}

const groups: readonly (readonly [string, (draft: Replayed) => boolean])[] = [
  ['Flips that go against you', ({ flipped, agrees }) => flipped && agrees === false],
  ['Flips that agree with you', ({ flipped, agrees }) => flipped && agrees === true],
  ['Flips on drafts that you never judged', ({ flipped, agrees }) => flipped && agrees === null],
  ['No flip, and still against you', ({ flipped, agrees }) => !flipped && agrees === false],
  ['Errors, which are no verdicts', ({ now }) => now === 'ERROR'],
];

export function replayLines({ drafts, agreement, costUsd, stopped }: Replay): string[] {
  const verdicts = drafts.filter(draft => 'findings' in draft);
  const flips = verdicts.filter(({ flipped }) => flipped).length;
  const skipped = drafts.filter(({ now }) => now === 'SKIPPED').length;
  const { of, before, now } = agreement;
  return [
    `${verdicts.length > 0 ? `${flips} of ${plural(verdicts.length, 'verdict')} flipped` : 'No verdict was reached'}. It cost ${dollars(costUsd)}.`,
    ...(of > 0
      ? [`It agrees with you on ${now} of ${plural(of, 'draft')}; the recorded verdicts, on ${before}.`]
      : []),
    ...(stopped ? [`Stopped with ${plural(skipped, 'draft')} not reviewed. ${stopped}`] : []),
    ...groups.flatMap(([heading, holds]) => {
      const members = drafts.filter(holds);
      return members.length > 0 ? ['', `${heading} (${members.length})`, ...members.flatMap(draftLines)] : [];
    }),
  ];
}
