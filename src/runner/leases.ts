import { combine, unchanged } from '../store/commits.ts';
import { keys, shelves } from '../store/keys.ts';
import { hasDied, isAlive, type Presence } from '../store/runners.ts';
import type { Commit, Store } from '../store/store.ts';

/** One runner's sole right to work on an item. It lasts as long as the runner is alive. */
export interface Lease {
  /** Part of every commit made under the lease, so that a runner which has lost it records nothing. */
  readonly fence: Commit;
  /** The last holder died at its work. */
  readonly inherited: boolean;
  /** Gives it up, as part of another commit. */
  readonly releasing: Commit;
  readonly isHeld: () => Promise<boolean>;
  readonly release: () => Promise<unknown>;
}

/** Undefined while another runner has the item. */
export async function takeLease(
  store: Store,
  runner: string,
  item: number,
  now: number,
): Promise<Lease | undefined> {
  const key = keys.lease(item);
  const taken = await store.get<string>(key);
  const holder = taken && (await store.get<Presence>(shelves.runners + taken.value))?.value;
  if (holder && holder.id !== runner && isAlive(holder, now)) return undefined;

  const version = await store.commit(combine(unchanged(key, taken), { writes: { [key]: runner } }));
  if (version === undefined) return undefined;
  const fence = { expect: { [key]: version } };
  const releasing = { ...fence, writes: { [key]: undefined } };
  const isHeld = async () => (await store.get(key))?.version === version;
  return {
    fence,
    releasing,
    inherited: holder !== undefined && hasDied(holder),
    isHeld,
    release: async () => (await isHeld()) && store.commit(releasing),
  };
}
