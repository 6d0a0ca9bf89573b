import { shelves } from './keys.ts';
import type { Pause } from './runners.ts';
import type { Store } from './store.ts';

/** Why a schedule writes nothing. The reason says what lifts it. */
export interface Lull {
  readonly cause: 'no-writer' | 'quarantines' | 'backlog' | 'topics';
  readonly reason: string;
}

/** Where a content type's schedule stands. */
export interface Schedule {
  /** The cron line and the time zone that it was kept by. */
  readonly rule: string;
  /** Every firing up to this moment has been dealt with. */
  readonly since: number;
  /** The latest items that it queued. */
  readonly recent: readonly number[];
  readonly lull?: Lull;
}

export const readSchedules = (store: Store) =>
  store.list<Schedule>({ prefix: shelves.schedules, limit: 1000 });

export const readLulls = async (store: Store): Promise<Pause[]> =>
  (await readSchedules(store)).flatMap(({ key, value: { lull } }) =>
    lull ? [{ scope: key, reason: lull.reason }] : [],
  );
