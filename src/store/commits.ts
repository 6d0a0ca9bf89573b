import type { Commit, Entry, Page, Store } from './store.ts';

export const combine = (...commits: readonly Commit[]): Commit => ({
  expect: Object.assign({}, ...commits.map(commit => commit.expect)),
  writes: Object.assign({}, ...commits.map(commit => commit.writes)),
  events: commits.flatMap(commit => commit.events ?? []),
});

/** Expects a key to be as it was read, present or absent. */
export const unchanged = (key: string, read: Entry<unknown> | undefined): Commit => ({
  expect: { [key]: read?.version ?? 0 },
});

/** Whether every version that a commit expects is still the stored one. */
export async function stillHolds(store: Store, { expect = {} }: Commit): Promise<boolean> {
  const stored = await store.getMany(Object.keys(expect));
  return Object.values(expect).every((version, at) => version === (stored[at]?.version ?? 0));
}

/** Reads, decides and commits, and starts again whenever another process got in between. */
export async function transact<T>(
  store: Store,
  attempt: () => Promise<{ readonly commit?: Commit; readonly result: T }>,
): Promise<T> {
  for (;;) {
    const { commit, result } = await attempt();
    if (!commit || (await store.commit(commit)) !== undefined) return result;
  }
}

/** A range, a page at a time. */
export async function* pagesOf<T>(
  store: Store,
  range: Omit<Page, 'limit'>,
  limit: number,
): AsyncGenerator<Entry<T>[]> {
  let { after } = range;
  for (;;) {
    const page = await store.list<T>({ ...range, after, limit });
    yield page;
    if (page.length < limit) return;
    after = page.at(-1)?.key;
  }
}

/** Every record of a range, read a page at a time. */
export async function* scan<T>(
  store: Store,
  range: Omit<Page, 'limit'>,
  limit = 500,
): AsyncGenerator<Entry<T>> {
  for await (const page of pagesOf<T>(store, range, limit)) yield* page;
}
