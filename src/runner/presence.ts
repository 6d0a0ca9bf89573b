import { randomUUID } from 'node:crypto';
import { type Project, stampOf } from '../project/open-project.ts';
import { readTier } from '../project/read-tier.ts';
import { shelves } from '../store/keys.ts';
import { beatEveryMs, isAlive, type Presence, readRunners, type Work } from '../store/runners.ts';
import { machineName } from '../text/machine-name.ts';
import type { Outages } from './outage.ts';

/** A runner's own record: it keeps its leases alive, and tells the screens what it is doing. */
export interface OwnPresence {
  readonly id: string;
  /** Without `work`, the item is no longer being worked on. */
  readonly report: (item: number, work?: Work) => void;
  readonly leave: () => Promise<unknown>;
}

/** Reports that come close together are written as one. */
const gatherMs = 20;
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

  const long = (await readRunners(store)).filter(
    other => !isAlive(other, now()) && now() - other.beatAt > forgetAfterMs,
  );
  const { reason, warning } = readTier(root, env);
  const text = reason ?? warning;
  await store.commit({
    writes: {
      ...Object.fromEntries(long.map(other => [shelves.runners + other.id, undefined])),
      [key]: own(),
    },
    events: text ? [{ ...stampOf(project), kind: 'tier', text }] : [],
  });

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
        return patiently(() => store.commit({ writes: { [key]: own() } }));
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
