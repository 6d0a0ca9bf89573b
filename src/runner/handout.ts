// How a lane comes by its work.
import type { Lane } from '../pipeline/next-step.ts';
import type { Project } from '../project/open-project.ts';
import { type Lease, takeLease } from './leases.ts';
import type { Outages } from './outage.ts';

/** An item whose turn has come. Without a lease, another runner has it. */
export interface Claim {
  readonly id: number;
  readonly lease?: Lease;
}

/**
 * Gives one runner work for as long as it asks for more. `ready` goes once round the items that have a step due and
 * that this runner could take. `isBarred` is true of those that it must leave to others for now.
 */
export type Handout = (
  ready: AsyncIterable<number>,
  isBarred: (id: number) => boolean,
) => AsyncIterable<Claim>;

export interface Handouts {
  readonly of: (lane: Lane) => Handout;
  readonly close: () => Promise<void>;
}

/** On one machine, the first runner to write an item's lease has it. */
const localHandouts = ({ store, now }: Project, runner: string): Handouts => ({
  of: () =>
    async function* (ready) {
      for await (const id of ready) yield { id, lease: await takeLease(store, runner, id, now()) };
    },
  close: async () => {},
});

export async function openHandouts(project: Project, runner: string, outages: Outages): Promise<Handouts> {
  const { url } = project.store;
  if (!url) return localHandouts(project, runner);
  const { queuedHandouts } = await import('./queued-handout.ts');
  return queuedHandouts(project, runner, url, outages);
}
