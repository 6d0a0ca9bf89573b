import { dayIn } from '../text/local-time.ts';
import { combine, transact, unchanged } from './commits.ts';
import { keys } from './keys.ts';
import type { Store } from './store.ts';

export interface Budget {
  /** Whose calendar day counts. It is stored, so that a reader needs no configuration. */
  readonly timezone: string;
  readonly dailyUsd?: number;
}

export async function spentOn(store: Store, at: number): Promise<number> {
  const zone = await store.get<string>(keys.spendZone);
  return (zone && (await store.get<number>(keys.spend(dayIn(zone.value, at))))?.value) ?? 0;
}

/** Adds to a day's spending, unless it has already reached the budget. Says whether it did. */
export const addSpend = (store: Store, at: number, usd: number, budget: Budget): Promise<boolean> =>
  transact(store, async () => {
    const { timezone, dailyUsd = Infinity } = budget;
    const key = keys.spend(dayIn(timezone, at));
    const read = await store.get<number>(key);
    const spent = read?.value ?? 0;
    if (spent >= dailyUsd) return { result: false };
    const writes = { [key]: Math.max(0, Number((spent + usd).toFixed(6))), [keys.spendZone]: timezone };
    return { commit: combine(unchanged(key, read), { writes }), result: true };
  });
