import { type Project, stampOf } from '../project/open-project.ts';
import { combine, transact, unchanged } from '../store/commits.ts';
import { shelves } from '../store/keys.ts';
import { type Pause, readPauses } from '../store/runners.ts';

const firstWaitMs = 2000;
const longestWaitMs = 5 * 60_000;

/** A pause stays on record until the work that it held back has succeeded; meanwhile that work is tried now and then. */
export interface Pauses {
  /** The pause on record, whether or not it is time to try again. */
  readonly of: (scope: string) => Pause | undefined;
  /** The pause, if it is not yet time to try again. */
  readonly holding: (scope: string) => Pause | undefined;
  readonly all: () => Pause[];
  readonly nextTry: () => number;
  readonly raise: (pause: Pause) => Promise<void>;
  readonly lift: (scope: string) => Promise<void>;
}

export async function openPauses(project: Project): Promise<Pauses> {
  const { store, now } = project;
  // A person who starts a runner has often just cured the cause, so an earlier pause is tried at once.
  // A login, a credential and a checkout are a machine's own, so each machine keeps its own pauses.
  const { machine } = store;
  const own = (await readPauses(store)).filter(pause => pause.machine === machine);
  const known = new Map(own.map(pause => [pause.scope, { pause, tries: 0, raisedAt: 0, tryAt: 0 }]));

  /** One notice for one cause, however many items, tries and runners meet it. */
  const write = (scope: string, pause: Pause | undefined) =>
    transact(store, async () => {
      const key = shelves.pauses + (machine ? `${machine}/${scope}` : scope);
      const read = await store.get<Pause>(key);
      const notice = pause
        ? ({ kind: 'paused', text: pause.reason } as const)
        : ({ kind: 'resumed', text: 'The pause is over.' } as const);
      const events = read?.value.reason === pause?.reason ? [] : [{ ...stampOf(project), ...notice }];
      return {
        commit: combine(unchanged(key, read), { writes: { [key]: pause && { ...pause, machine } }, events }),
        result: undefined,
      };
    });

  const holding = (scope: string) => {
    const entry = known.get(scope);
    // A clock that was put back must not stretch the wait.
    return entry && entry.raisedAt <= now() && now() < entry.tryAt ? entry.pause : undefined;
  };

  return {
    of: scope => known.get(scope)?.pause,
    holding,
    all: () => [...known.values()].map(entry => entry.pause),
    nextTry: () => Math.min(...[...known.values()].map(entry => entry.tryAt).filter(at => at > now())),
    raise: async pause => {
      if (holding(pause.scope)) return;
      const tries = known.get(pause.scope)?.tries ?? 0;
      const wait = Math.min(longestWaitMs, firstWaitMs * 2 ** tries);
      known.set(pause.scope, {
        pause,
        tries: tries + 1,
        raisedAt: now(),
        tryAt: Math.max(now() + wait, pause.until ?? 0),
      });
      await write(pause.scope, pause);
    },
    lift: async scope => {
      if (known.delete(scope)) await write(scope, undefined);
    },
  };
}
