import { enterInLedger, type Ledger, newLedger } from '../pipeline/ledger.ts';
import type { Row } from '../pipeline/row.ts';
import { type Stats, type StatsQuery, statsOf } from '../pipeline/stats.ts';
import type { Project } from '../project/open-project.ts';
import { padded, shelves } from '../store/keys.ts';
import type { Store } from '../store/store.ts';

/** A ledger, and how far into the log it reaches. */
export interface Reading {
  readonly ledger: Ledger;
  readonly types: Map<number, string>;
  seq: number;
}

/** Few enough to be read between two keys. */
const pageSize = 2000;

export const newReading = (): Reading => ({ ledger: newLedger(), types: new Map(), seq: 0 });

/** Takes in the next page of the log, and says whether that was the last. */
export async function readOn(store: Store, reading: Reading): Promise<boolean> {
  const { ledger, types } = reading;
  const page = await store.events({ after: reading.seq, limit: pageSize });
  const unknown = new Set(page.flatMap(({ item }) => (item === undefined || types.has(item) ? [] : item)));
  for (const row of await store.getMany<Row>([...unknown].map(id => shelves.rows + padded(id))))
    if (row) types.set(row.value.id, row.value.type);
  for (const entry of page) {
    enterInLedger(ledger, entry, entry.item === undefined ? undefined : types.get(entry.item));
    reading.seq = entry.seq;
  }
  return page.length < pageSize;
}

export async function readStats({ store, now }: Project, query: StatsQuery = {}): Promise<Stats> {
  const reading = newReading();
  for (let isRead = false; !isRead; ) isRead = await readOn(store, reading);
  return statsOf(reading.ledger, query, now());
}
