import { randomUUID } from 'node:crypto';
import { type Project, stampOf } from '../project/open-project.ts';
import { readTier } from '../project/read-tier.ts';
import { shelves } from '../store/keys.ts';
import { beatEveryMs, isAlive, type Presence, readRunners, type Work } from '../store/runners.ts';
import { machineName } from '../system/machine-name.ts';
import type { Outages } from './outage.ts';

/** A runner's own record: it keeps its leases alive, and tells the screens what it is doing. */
export interface OwnPresence {
  readonly id: string;
  /** Without `work`, the item is no longer being worked on. */
  readonly report: (item: number, work?: Work) => void;
  readonly leave: () => Promise<unknown>;
}

/** Reports that come close together are written as one. */
const gatherMs = 200;
/** A runner with no work has no lease to keep, and each beat wakes every watcher. So only every third is written. */
const idleBeatMs = 2.5 * beatEveryMs;
const forgetAfterMs = 60 * 60_000;

export async function announce(
  project: Project,
  { patiently }: Outages,
  onFault: (error: unknown) => void,
): Promise<OwnPresence> {
  const { store, root, env, now } = project;
  const id = randomUUID().slice(0, 8);
  const key = shelves.runners + id;
  const working = new Map<number, Work>();
  const own = (): Presence => ({
    id,
    host: machineName(env),
    pid: process.pid,
    beatAt: now(),
    tier: readTier(root, env).tier,
    work: [...working.values()],
  });

  const longGone = (await readRunners(store)).filter(
    other => !isAlive(other, now()) && now() - other.beatAt > forgetAfterMs,
  );
  const { reason, warning } = readTier(root, env);
  const text = reason ?? warning;
  let stored = own();
  await store.commit({
    writes: {
      ...Object.fromEntries(longGone.map(other => [shelves.runners + other.id, undefined])),
      [key]: stored,
    },
    events: text ? [{ ...stampOf(project), kind: 'tier', text }] : [],
  });

  async function write() {
    const next = own();
    const isIdle = next.work.length === 0 && stored.work.length === 0;
    if (isIdle && next.tier === stored.tier && Math.abs(next.beatAt - stored.beatAt) < idleBeatMs) return;
    await store.commit({ writes: { [key]: next } });
    stored = next;
  }

  let gathering: NodeJS.Timeout | undefined;
  // One after another, so that an older beat never lands on a newer one, or on the runner's leaving.
  let beats: Promise<unknown> = Promise.resolve();
  let isQueued = false;
  const beat = () => {
    gathering = undefined;
    if (isQueued) return;
    isQueued = true;
    beats = beats
      .then(() => {
        isQueued = false;
        return patiently(write);
      })
      .catch(onFault);
  };
  const heart = setInterval(beat, beatEveryMs);
  return {
    id,
    report: (item, work) => {
      if (work) working.set(item, work);
      else working.delete(item);
      gathering ??= setTimeout(beat, gatherMs);
    },
    leave: () => {
      clearInterval(heart);
      clearTimeout(gathering);
      return beats.then(() => store.commit({ writes: { [key]: undefined } }));
    },
  };
}
