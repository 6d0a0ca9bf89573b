import { combine, transact, unchanged } from './commits.ts';
import { keys } from './keys.ts';
import type { Store } from './store.ts';

/** The calendar day on this machine's clock. */
function keyOf(at: number): string {
  const local = at - new Date(at).getTimezoneOffset() * 60_000;
  return keys.spend(new Date(local).toISOString().slice(0, 10));
}

export const spentOn = async (store: Store, at: number): Promise<number> =>
  (await store.get<number>(keyOf(at)))?.value ?? 0;

/** Adds to a day's spending, unless it has already reached `budget`. Says whether it did. */
export const addSpend = (store: Store, at: number, usd: number, budget = Infinity): Promise<boolean> =>
  transact(store, async () => {
    const key = keyOf(at);
    const read = await store.get<number>(key);
    const spent = read?.value ?? 0;
    if (spent >= budget) return { result: false };
    const total = Math.max(0, Number((spent + usd).toFixed(6)));
    return { commit: combine(unchanged(key, read), { writes: { [key]: total } }), result: true };
  });
