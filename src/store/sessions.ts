// What each `moai claude` tells other processes about itself.
import { machineName } from '../system/machine-name.ts';
import { shelves } from './keys.ts';
import { beatEveryMs, isAlive } from './runners.ts';
import type { Store } from './store.ts';

export interface Session {
  readonly id: string;
  readonly pid: number;
  readonly host: string;
  readonly since: number;
  readonly beatAt: number;
  /** What the agent is doing now. */
  readonly doing?: string;
}

/** Reports that come close together are written as one, so that tool calls do not wait for the disk. */
const gatherMs = 500;

export const readAllSessions = async (store: Store): Promise<Session[]> =>
  (await store.list<Session>({ prefix: shelves.sessions, limit: 1000 })).map(entry => entry.value);

/** The live sessions, oldest first. */
export const readSessions = async (store: Store, now: number): Promise<Session[]> =>
  (await readAllSessions(store)).filter(session => isAlive(session, now)).sort((a, b) => a.since - b.since);

export const forgetSession = (store: Store, id: string): Promise<unknown> =>
  store.commit({ writes: { [shelves.sessions + id]: undefined } });

/** Keeps this process's record alive until it is stopped. */
export async function announceSession(store: Store, id: string, now: () => number) {
  const own = { id, pid: process.pid, host: store.machine ?? machineName(), since: now() };
  let doing: string | undefined;
  let gathering: NodeJS.Timeout | undefined;
  const write = () => store.commit({ writes: { [shelves.sessions + id]: { ...own, doing, beatAt: now() } } });

  function beat() {
    gathering = undefined;
    // The record is only for show. A damaged store is reported by whatever needs it for more.
    write().catch(() => {});
  }

  await write();
  const heart = setInterval(beat, beatEveryMs);
  return {
    report(activity: string | undefined) {
      doing = activity;
      gathering ??= setTimeout(beat, gatherMs);
    },
    stop() {
      clearInterval(heart);
      clearTimeout(gathering);
    },
  };
}
