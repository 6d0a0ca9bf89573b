import { dayIn } from '../text/local-time.ts';
import { combine, transact, unchanged } from './commits.ts';
import { keys } from './keys.ts';
import type { Store } from './store.ts';

export interface Budget {
  /** Whose calendar day counts, if not this machine's. It is stored, so that a reader needs no configuration. */
  readonly timezone?: string;
  readonly dailyUsd?: number;
}

export async function spentOn(store: Store, at: number): Promise<number> {
  const zone = await store.get<string>(keys.spendZone);
  return (await store.get<number>(keys.spend(dayIn(zone?.value, at))))?.value ?? 0;
}

/** What a day has cost so far, and the commit that adds to that. */
export async function spending(store: Store, at: number, usd: number, timezone: string | undefined) {
  const key = keys.spend(dayIn(timezone, at));
  const read = await store.get<number>(key);
  const spent = read?.value ?? 0;
  const writes = { [key]: Math.max(0, Number((spent + usd).toFixed(6))), [keys.spendZone]: timezone };
  return { spent, commit: combine(unchanged(key, read), { writes }) };
}

/** Adds to a day's spending, unless it has already reached the budget. Says whether it did. */
export const addSpend = (store: Store, at: number, usd: number, budget: Budget): Promise<boolean> =>
  transact(store, async () => {
    const { spent, commit } = await spending(store, at, usd, budget.timezone);
    return spent < (budget.dailyUsd ?? Infinity) ? { commit, result: true } : { result: false };
  });
