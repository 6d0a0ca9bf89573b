// While the database is away a runner stands still, and then goes on from where it stood.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../errors.ts';
import { beatEveryMs } from '../store/runners.ts';
import type { Commit, Store } from '../store/store.ts';
import { isUnreachable } from '../store/unreachable.ts';

const retryMs = 250;

export interface Outages {
  /** Repeats a call for as long as the store cannot be reached, or until the runner is stopped. */
  readonly patiently: <T>(call: () => Promise<T>) => Promise<T>;
  /** Other runners have not yet had the time to show that they are still there. */
  readonly isRecent: () => boolean;
}

/** `say` hears once of each outage's start, and once of its end. */
export function watchOutages(signal: AbortSignal, say: (news: string) => void = () => {}): Outages {
  const waiting = new Set<unknown>();
  let failedAt = -Infinity;

  async function patiently<T>(call: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        const result = await call();
        if (waiting.has(call) && waiting.size === 1) say('The store is back, and the runner carries on.');
        waiting.delete(call);
        return result;
      } catch (error) {
        if (!isUnreachable(error) || signal.aborted) {
          waiting.delete(call);
          throw error;
        }
        if (waiting.size === 0) say(`${messageOf(error)} The runner sends nothing until it is back.`);
        waiting.add(call);
        failedAt = performance.now();
        await sleep(retryMs);
      }
    }
  }

  return { patiently, isRecent: () => performance.now() - failedAt < beatEveryMs };
}

/** A store whose calls wait out an outage, so that an agent's result or a send's outcome is not lost to one. */
export function patientStore(store: Store, { patiently }: Outages): Store {
  async function commit(change: Commit) {
    let fault: unknown;
    const version = await patiently(() =>
      store.commit(change).catch(error => {
        fault = error;
        throw error;
      }),
    );
    // What got in between may be this commit's own first try, so its caller must not work it out and make it again.
    if (version === undefined && fault) throw fault;
    return version;
  }
  return {
    ...store,
    get: key => patiently(() => store.get(key)),
    getMany: keys => patiently(() => store.getMany(keys)),
    list: page => patiently(() => store.list(page)),
    count: range => patiently(() => store.count(range)),
    events: page => patiently(() => store.events(page)),
    commit,
  };
}
