// A send whose outcome is unknown is looked up, repeated where that is harmless, or put to a person.

import { currentVersion, titleOf } from '../../pipeline/item.ts';
import type { Doubt, Intent, Sender } from '../../pipeline/send.ts';
import { stampOf } from '../../project/open-project.ts';
import { kindOf } from '../../publish/destinations.ts';
import type { Plan } from '../../publish/plan.ts';
import { openAsk, withdrawAsk } from '../../store/asks.ts';
import { hasDied } from '../../store/runners.ts';
import { readVersion } from '../../store/versions.ts';
import { machineName } from '../../system/machine-name.ts';
import { localTime } from '../../text/local-time.ts';
import { type Job, Stopped } from '../job.ts';
import { call, type Leg, maxTries, recordMiss, recordSent, recordUnsent } from './leg.ts';

export interface UnconfirmedData {
  readonly item: number;
  readonly destination: string;
  readonly channel: string;
  readonly intentAt: number;
}

/** A request can still take effect at a service for a while after its sender has given up. */
const settleMs = 60_000;

export const thisSender = (): Sender => ({ host: machineName(), pid: process.pid });

/** The repeat must end, and not only begin, while the destination still rejects duplicates. */
export const mayRepeat = (plan: Plan, intent: Intent, now: number): boolean =>
  now + settleMs < intent.at + plan.rejectsDuplicatesMs;

const subjectOf = ({ intent }: Doubt) => `unconfirmed/${intent.key}/${intent.at}`;

function askPerson({ project, item }: Job, { plan, channel }: Leg, doubt: Doubt, draft: Buffer) {
  const { destination } = plan;
  const stalled = doubt.senders.filter(sender => !hasDied(sender));
  return openAsk<UnconfirmedData>(
    project.store,
    {
      kind: 'unconfirmed',
      subject: subjectOf(doubt),
      item: item.id,
      title: `Did "${titleOf(item)}" go out to ${destination}?`,
      effect: 'Look there first. Approve means "it went out". Reject means "it did not: send it".',
      exhibits: [
        {
          heading: 'What happened',
          format: 'text',
          text: `The send began at ${localTime(doubt.intent.at)}. ${doubt.why}`,
        },
        { heading: 'The text to look for', format: 'text', text: plan.text ?? draft.toString() },
      ],
      cautions: stalled.map(
        ({ host, pid }) =>
          `Its runner (process ${pid} on ${host}) may be only stalled, and may yet send it. End that first.`,
      ),
      data: { item: item.id, destination, channel, intentAt: doubt.intent.at },
    },
    stampOf(project),
  );
}

/** Returns 'repeat', or when to look again, or nothing if it has recorded what comes next. */
export async function resolveDoubt(job: Job, leg: Leg, doubt: Doubt): Promise<'repeat' | number | undefined> {
  const { project, item, signal } = job;
  // The item may have been edited since. What is looked for is what was sent.
  const version = item.versions.findLast(({ content }) => content === doubt.content) ?? currentVersion(item);
  const bundle = await readVersion(project.store, version);
  const plan = await kindOf(leg.options).plan({ project, article: item.article, bundle }, leg.options);
  // Both are read before the look-up, which proves nothing about a request that ends during it.
  const isOver = doubt.senders.every(hasDied);
  const askedAt = project.now();
  const { machine } = doubt.intent;
  const isElsewhere = plan.isLocal && machine !== undefined && machine !== project.store.machine;
  const found = await call(job, leg, () => plan.lookUp(doubt.intent, signal));
  const sighting: typeof found =
    isElsewhere && found.is === 'absent'
      ? { is: 'unknown', why: `It was begun on ${machine}: look on that machine.` }
      : found;

  if (sighting.is === 'sent') {
    if (await recordSent(job, leg, doubt.content, sighting))
      await withdrawAsk(project.store, subjectOf(doubt), 'The post was found.', stampOf(project));
    return undefined;
  }
  if (signal.aborted) throw new Stopped();
  if (doubt.state === 'unconfirmed')
    return void (await askPerson(job, { ...leg, plan }, doubt, bundle.draft));

  if (isOver && doubt.senders.length > 0) {
    // When a runner that died made its last request is not known, so the wait for certainty starts now.
    const why = 'Its runner died during the send.';
    await recordUnsent(job, leg, { ...doubt, senders: [], activeAt: askedAt, why });
    return undefined;
  }

  const isAbsent = sighting.is === 'absent' && isOver;
  const settledAt = doubt.activeAt + settleMs;
  if (isAbsent && askedAt >= settledAt) {
    await recordMiss(job, leg, { ...doubt, why: `A look-up found nothing there. ${doubt.why ?? ''}`.trim() });
    return undefined;
  }
  const isCurrent = version.content === currentVersion(item).content;
  // Where repeats keep failing, waiting for certainty allows a fresh start, such as a commit on the new tip.
  const isWorthRepeating = doubt.tries < (isAbsent ? 4 : maxTries);
  if (isCurrent && isWorthRepeating && !isElsewhere && mayRepeat(plan, doubt.intent, project.now()))
    return 'repeat';
  if (isAbsent) return settledAt;

  const cause = doubt.why ?? 'Its runner fell silent during the send.';
  const why = `${cause} ${sighting.is === 'unknown' ? `A look-up could not tell: ${sighting.why}` : 'It is not there yet.'}`;
  const unconfirmed = { ...doubt, state: 'unconfirmed', why } as const;
  if (await recordUnsent(job, leg, unconfirmed))
    await askPerson(job, { ...leg, plan }, unconfirmed, bundle.draft);
  return undefined;
}
