import { createHash } from 'node:crypto';
import { eventPages, recordPages } from './pages.ts';
import { type Renaming, rehome } from './rehome.ts';
import type { Commit, Store } from './store.ts';

export interface Contents {
  readonly records: number;
  readonly events: number;
  /** Of every key, value and event, in order. */
  readonly digest: string;
}

/** `onPage` may throw, to stop it. */
export async function contentsOf(
  store: Store,
  onPage: () => void,
  renaming: Renaming = {},
): Promise<Contents> {
  const hash = createHash('sha256');
  let records = 0;
  let events = 0;
  for await (const page of recordPages(store)) {
    records += page.length;
    for (const entry of page) {
      const [key, value] = [entry.key, rehome(entry, renaming)];
      if (Buffer.isBuffer(value)) hash.update(JSON.stringify([key, 'bytes', value.length])).update(value);
      else hash.update(JSON.stringify([key, value]));
    }
    onPage();
  }
  for await (const page of eventPages(store)) {
    events += page.length;
    for (const event of page) hash.update(JSON.stringify(event));
    onPage();
  }
  return { records, events, digest: hash.digest('hex') };
}

/** The commits that make `target` hold what `source` holds. Events never change, so an earlier try's are kept. */
export async function* transfer(source: Store, target: Store, renaming: Renaming): AsyncGenerator<Commit> {
  for await (const page of recordPages(target)) {
    yield { writes: Object.fromEntries(page.map(({ key }) => [key, undefined])) };
  }
  for await (const page of recordPages(source)) {
    yield { writes: Object.fromEntries(page.map(entry => [entry.key, rehome(entry, renaming)])) };
  }
  const [last] = await target.events({ reverse: true, limit: 1 });
  for await (const page of eventPages(source, last?.seq))
    yield { events: page.map(({ seq: _, ...entry }) => entry) };
}
