// One try at one destination: wait for its turn, store the intent, send, and record how it ended.

import { currentVersion } from '../../pipeline/item.ts';
import { type Doubt, isInDoubt, type Wait } from '../../pipeline/send.ts';
import { filesNamedBy } from '../../project/constitution-files.ts';
import { followKill } from '../../project/follow-store.ts';
import { nextOpening, paceOf } from '../../publish/pace.ts';
import type { Outcome, Refused } from '../../publish/plan.ts';
import { readChannel } from '../../store/channels.ts';
import { combine } from '../../store/commits.ts';
import type { Commit } from '../../store/store.ts';
import { requireAccepted } from '../constitution/if-accepted.ts';
import { type Job, Stopped } from '../job.ts';
import { requireUnkilled } from '../obey-kill.ts';
import type { Clearance, Stop } from './clearance.ts';
import { backoffMs, call, keyOf, type Leg, recordMiss, recordSent, recordUnsent, triesOf } from './leg.ts';
import { mayRepeat, thisSender } from './resolve-doubt.ts';
import { turnOf } from './timetable.ts';

/** A send that has failed this often lets younger items go first. */
const triesInLine = 4;
/** Another send's commit may get in between. What was prepared is worth a few more goes. */
const commitTries = 5;

export const waitUntil = ({ plan, channel, send }: Leg, at: number): Wait => ({
  destination: plan.destination,
  channel,
  at,
  // A send in doubt is counted already, and so takes no second place in the line.
  ...(isInDoubt(send) || triesOf(send) >= triesInLine
    ? { aside: true, notBefore: at }
    : { notBefore: send?.state === 'failed' ? send.retryAt : undefined }),
});

/** The wait that the backoff and the pace call for, or else the commit that counts a send made now. */
async function openingFor(
  { project, config, item }: Job,
  leg: Leg,
): Promise<{ wait: Wait } | { now: number; counted: Commit }> {
  const { plan, channel: name, send } = leg;
  const pace = paceOf(leg.options, config.timezone);
  const channel = pace && (await readChannel(project.store, name, keyOf(item, leg)));
  const now = project.now();
  const notBefore = Math.max(now, (send && 'retryAt' in send && send.retryAt) || 0);
  let at = notBefore;
  if (channel && isInDoubt(send))
    at = nextOpening(pace, channel.timesBy(now), Math.max(notBefore, channel.notBefore));
  else if (channel)
    at = await turnOf(
      project,
      config,
      item,
      { destination: plan.destination, channel: name, notBefore },
      now,
    );
  return at > now ? { wait: waitUntil(leg, at) } : { now, counted: channel?.counting(now) ?? {} };
}

function setbackOf({ project, signal }: Job, leg: Leg, outcome: Exclude<Outcome, { is: 'sent' }>) {
  // A quit or the kill switch is no failure of the destination's.
  if (signal.aborted && outcome.is === 'unknown')
    return { tries: triesOf(leg.send), why: 'The runner was stopped.' };
  const tries = triesOf(leg.send) + 1;
  const retryAt = Math.max(project.now() + backoffMs(tries), ('at' in outcome && outcome.at) || 0);
  return { tries, why: outcome.why, retryAt };
}

async function deliver(job: Job, leg: Leg, begun: Doubt): Promise<void> {
  const { project } = job;
  const { options, plan, send: earlier } = leg;
  const isRepeat = isInDoubt(earlier);
  let calledOff: unknown;
  const lastCheck = async () => {
    try {
      await followKill(project);
      const isOurs = await job.holdsLease();
      requireUnkilled(project);
      if ('run' in options)
        requireAccepted(project.root, job.accepted, filesNamedBy(project.root, options.run));
      job.signal.throwIfAborted();
      if (!isOurs || (isRepeat && !mayRepeat(plan, begun.intent, project.now()))) throw new Stopped();
    } catch (error) {
      calledOff = error;
      throw error;
    }
  };
  const outcome = await call(job, leg, async signal => {
    await lastCheck();
    return plan.send(begun.intent, signal, lastCheck);
  });
  if (outcome.is === 'sent') return void (await recordSent(job, leg, begun.content, outcome));
  if (calledOff) {
    await (isRepeat ? recordUnsent(job, leg, earlier) : recordMiss(job, leg, begun));
    throw calledOff;
  }
  const ended = { ...begun, ...setbackOf(job, leg, outcome), senders: begun.senders.slice(0, -1) };
  if (outcome.is === 'unknown') await recordUnsent(job, leg, { ...ended, activeAt: project.now() });
  // That a repeat was refused says nothing about the send before it.
  else if (isRepeat) await recordUnsent(job, leg, { ...ended, activeAt: earlier.activeAt });
  else await recordMiss(job, leg, ended, outcome);
}

async function prepare(job: Job, leg: Leg): Promise<{ is: 'ready'; data: unknown } | Refused> {
  const ready = { is: 'ready', data: undefined } as const;
  const prepared = await call(job, leg, async signal => (await leg.plan.prepare?.(signal)) ?? ready);
  if (job.signal.aborted) throw new Stopped();
  return prepared.is === 'unknown' ? { is: 'later', why: prepared.why } : prepared;
}

/** With a send in doubt, this repeats it. Returns what keeps it from being tried, if anything does. */
export async function send(
  job: Job,
  leg: Leg,
  clear: () => Promise<Clearance>,
): Promise<{ wait?: Wait; stop?: Stop }> {
  const { plan, send: earlier } = leg;
  const { content } = currentVersion(job.item);
  const doubt = isInDoubt(earlier) ? earlier : undefined;
  let prepared: { data?: unknown } | undefined = doubt || !plan.prepare ? {} : undefined;

  for (let go = 0; go < commitTries; go++) {
    const clearance = await clear();
    if ('event' in clearance) return { stop: clearance };
    const opening = await openingFor(job, leg);
    if ('wait' in opening) return opening;
    requireUnkilled(job.project);
    if (!prepared) {
      const result = await prepare(job, leg);
      if (result.is !== 'ready') {
        await recordMiss(job, leg, { content, ...setbackOf(job, leg, result) }, result);
        return {};
      }
      // That took time, so everything is checked again.
      prepared = result;
      continue;
    }
    const begun: Doubt = {
      state: 'begun',
      content,
      tries: triesOf(earlier),
      intent: doubt?.intent ?? {
        key: keyOf(job.item, leg),
        at: opening.now,
        machine: job.project.store.machine,
        data: prepared.data,
      },
      activeAt: opening.now,
      senders: [...(doubt?.senders ?? []), thisSender()],
    };
    const intent = combine(clearance.reserved, opening.counted, plan.claims ?? {});
    if (await job.record([{ type: 'sending', destination: plan.destination, send: begun }], intent)) {
      await deliver(job, leg, begun);
      return {};
    }
    // With nothing prepared, the next go starts from a fresh look at the destination.
    if (!plan.prepare) break;
  }
  return {};
}
