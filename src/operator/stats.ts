import { enterInLedger, type Ledger, newLedger } from '../pipeline/ledger.ts';
import { type Row, typeTerm } from '../pipeline/row.ts';
import { specType } from '../pipeline/spec.ts';
import { type Stats, type StatsQuery, statsOf } from '../pipeline/stats.ts';
import type { Project } from '../project/open-project.ts';
import { scan } from '../store/commits.ts';
import { keys, padded, shelves } from '../store/keys.ts';
import type { Store } from '../store/store.ts';

/** A ledger, and how far into the log it reaches. */
export interface Reading {
  readonly ledger: Ledger;
  /** The figures are of one type, or of all but SPECs. Either way only one type's items need telling from the rest. */
  readonly type: string;
  /** The items of that type, up to `lastItem`. */
  readonly items: Set<number>;
  lastItem: number;
  seq: number;
}

/** Few enough to be read between two keys. */
const pageSize = 2000;

export const newReading = (type: string = specType): Reading => ({
  ledger: newLedger(),
  type,
  items: new Set(),
  lastItem: 0,
  seq: 0,
});

async function findNewItems(store: Store, reading: Reading): Promise<void> {
  const { type, items } = reading;
  const lastItem = (await store.get<number>(keys.lastId))?.value ?? 0;
  const after = shelves.rows + padded(reading.lastItem);
  for await (const { value } of scan<Row>(store, {
    prefix: shelves.rows,
    containing: [typeTerm(type)],
    after,
  }))
    if (value.type === type) items.add(value.id);
  reading.lastItem = lastItem;
}

/** Takes in the next page of the log, and says whether that was the last. */
export async function readOn(store: Store, reading: Reading): Promise<boolean> {
  const { ledger, type, items } = reading;
  const page = await store.events({ after: reading.seq, limit: pageSize });
  if (page.some(({ item = 0 }) => item > reading.lastItem)) await findNewItems(store, reading);
  for (const entry of page) {
    enterInLedger(ledger, entry, items.has(entry.item ?? 0) ? type : undefined);
    reading.seq = entry.seq;
  }
  return page.length < pageSize;
}

export async function readStats({ store, now }: Project, query: StatsQuery = {}): Promise<Stats> {
  const reading = newReading(query.type);
  for (let isRead = false; !isRead; ) isRead = await readOn(store, reading);
  return statsOf(reading.ledger, query, now());
}
