// An item's way to one destination, and the recording of what happens on it.
import { messageOf } from '../../errors.ts';
import { currentVersion, type Item } from '../../pipeline/item.ts';
import { type Doubt, isInDoubt, type Send } from '../../pipeline/send.ts';
import type { Destination } from '../../project/config/destination.ts';
import type { ContentType } from '../../project/config.ts';
import { withoutCredentials } from '../../publish/credentials.ts';
import { kindOf } from '../../publish/destinations.ts';
import type { Parcel, Plan, Refused, Sent, Unknown } from '../../publish/plan.ts';
import { listOutgoing } from '../../store/articles.ts';
import { readChannel } from '../../store/channels.ts';
import { combine, transact } from '../../store/commits.ts';
import { hashOf } from '../../text/hash.ts';
import type { Job } from '../job.ts';

export interface Leg {
  readonly options: Destination;
  readonly channel: string;
  readonly plan: Plan;
  /** A send of any version that is in doubt, or else how the current version has fared. */
  readonly send?: Send;
}

/** About a day of tries. */
export const maxTries = 30;

export const backoffMs = (tries: number): number => Math.min(3_600_000, 2000 * 4 ** (tries - 1));

export const triesOf = (send: Send | undefined): number => (send && 'tries' in send ? send.tries : 0);

export const keyOf = (item: Item, { plan, send }: Leg): string =>
  isInDoubt(send)
    ? send.intent.key
    : hashOf(item.id, item.createdAt, plan.destination, currentVersion(item).content).slice(0, 32);

/** moai knows a destination by its settings, so after a change to them the same place looks like a new one. */
function renamingCautions({ sends }: Item, plan: Plan, plans: readonly Plan[]): string[] {
  const isHarmless = plan.revision === 'updates' && plan.rejectsDuplicatesMs === Infinity;
  if (isHarmless || sends[plan.destination]) return [];
  return Object.entries(sends)
    .filter(([, send]) => send.state === 'sent' || isInDoubt(send))
    .filter(([former]) => !plans.some(({ destination }) => destination === former))
    .map(
      ([former]) =>
        `It may be at ${former} already, which pipeline.yaml no longer names. If ${plan.destination} is the same place, this posts it a second time.`,
    );
}

/** Every destination that the item goes to. A revision leaves out those where it would be a second post. */
export async function legsOf(parcel: Parcel, type: ContentType, item: Item): Promise<Leg[]> {
  const { content } = currentVersion(item);
  const legs = new Map<string, Leg>();
  const planned = await Promise.all(
    type.publish.map(async options => ({ options, plan: await kindOf(options).plan(parcel, options) })),
  );
  const plans = planned.map(({ plan }) => plan);
  for (const { options, plan } of planned) {
    const earlier = item.sends[plan.destination];
    const send = isInDoubt(earlier) || earlier?.content === content ? earlier : undefined;
    const revises = parcel.isRevision || (earlier?.state === 'sent' && !send);
    if (revises && plan.revision === 'skipped') continue;
    const cautions = [...plan.cautions, ...renamingCautions(item, plan, plans)];
    const channel = kindOf(options).name(options);
    legs.set(plan.destination, { options, channel, plan: { ...plan, cautions }, send });
  }
  return [...legs.values()];
}

/** Calls a destination. Whatever it throws is an unknown outcome. */
export async function call<Result extends { readonly is: string }>(
  { project, signal }: Job,
  { options }: Leg,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | Unknown> {
  const result = await work(signal).catch((error): Unknown => ({ is: 'unknown', why: messageOf(error) }));
  return 'why' in result
    ? { ...result, why: withoutCredentials(String(result.why), options, project.env) }
    : result;
}

export async function recordSent(job: Job, { plan }: Leg, content: string, { receipt, also = {} }: Sent) {
  const listing = await listOutgoing(job.project.store, job.item.article);
  return job.record(
    [{ type: 'sent', destination: plan.destination, content, receipt }],
    combine(also, listing),
  );
}

export const recordUnsent = (job: Job, { plan }: Leg, send: Exclude<Send, { state: 'sent' }>) =>
  job.record([{ type: 'unsent', destination: plan.destination, send }]);

/** Records that nothing arrived, and only then gives back its share of the slot, the cap and the gap. */
export async function recordMiss(
  job: Job,
  leg: Leg,
  missed: Pick<Doubt, 'content' | 'tries' | 'why' | 'retryAt'>,
  refusal?: Refused,
) {
  const { store } = job.project;
  const needsPerson = refusal?.is === 'refused';
  const state = (needsPerson && refusal.at === undefined) || missed.tries >= maxTries ? 'refused' : 'failed';
  const { content, tries, why, retryAt } = missed;
  if (!(await recordUnsent(job, leg, { state, content, tries, why, retryAt, needsPerson }))) return;
  await transact(store, async () => {
    const channel = await readChannel(store, leg.channel, keyOf(job.item, leg));
    const commit = channel.uncounting(refusal?.at);
    return { commit: (await job.holdsLease()) ? commit : undefined, result: undefined };
  });
}
