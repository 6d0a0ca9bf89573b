// All of a store, a page at a time.
import type { LoggedEntry } from '../pipeline/log-entry.ts';
import { keys } from './keys.ts';
import type { Entry, Store } from './store.ts';

const pastBlobs = keys.blob('~');

export async function* recordPages(store: Store): AsyncGenerator<Entry<unknown>[]> {
  let after: string | undefined;
  for (;;) {
    // A blob may be a large image.
    const page = await store.list({ prefix: '', after, limit: (after ?? '') < pastBlobs ? 50 : 1000 });
    if (page.length === 0) return;
    after = page.at(-1)?.key;
    const records = page.filter(({ key }) => key !== keys.seal);
    if (records.length > 0) yield records;
  }
}

export async function* eventPages(store: Store, from = 0): AsyncGenerator<LoggedEntry[]> {
  let after: number | undefined = from;
  for (;;) {
    const page: LoggedEntry[] = await store.events({ after, limit: 2000 });
    if (page.length === 0) return;
    after = page.at(-1)?.seq;
    yield page;
  }
}

/** Whether it has no more than a new project is given. */
export async function isEmpty(store: Store): Promise<boolean> {
  const [records, events] = await Promise.all([
    store.list({ prefix: '', limit: 2 }),
    store.events({ limit: 1 }),
  ]);
  return events.length === 0 && records.every(({ key }) => key === keys.knowsHistory);
}
