// How often a gate has sent an agent back. The agent cannot reach the count, and no restart resets it.
import { plural } from '../text/plural.ts';
import { combine, transact, unchanged } from './commits.ts';
import { keys } from './keys.ts';
import type { Store } from './store.ts';

export interface Loop {
  readonly turns: number;
  /** How things stood at the last turn, and for how many turns they have stood so. */
  readonly state?: string;
  readonly unchanged?: number;
}

export interface Turn {
  readonly ceiling: number;
  /** With none, only the ceiling ends the loop. */
  readonly state?: string;
}

const patience = 3;

/** The loop after one more turn, or why there is to be none. */
export function nextTurn(loop: Loop, { ceiling, state }: Turn): Loop | string {
  if (loop.turns >= ceiling) return `the ceiling of ${plural(ceiling, 'turn')} was reached`;
  const same = state !== undefined && state === loop.state ? (loop.unchanged ?? 0) : 0;
  if (same >= patience) return `nothing changed in ${patience} turns`;
  return { turns: loop.turns + 1, state, unchanged: same + 1 };
}

/** Counts a turn. A loop that has ended stays so until it is forgotten. */
export const countTurn = (store: Store, name: string, turn: Turn): Promise<Loop | string> =>
  transact<Loop | string>(store, async () => {
    const key = keys.loop(name);
    const read = await store.get<Loop>(key);
    const next = nextTurn(read?.value ?? { turns: 0 }, turn);
    if (typeof next === 'string') return { result: next };
    return { commit: combine(unchanged(key, read), { writes: { [key]: next } }), result: next };
  });

export async function forgetLoop(store: Store, name: string): Promise<void> {
  if (await store.get(keys.loop(name))) await store.commit({ writes: { [keys.loop(name)]: undefined } });
}
