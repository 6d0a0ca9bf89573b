import { hash } from '../text/hash.ts';
import { keys } from './keys.ts';
import type { Commit, Store } from './store.ts';
import { readBlob } from './versions.ts';

/** The constitution that a person last accepted. */
export interface Accepted {
  readonly files: ReadonlyMap<string, Buffer>;
  readonly version: number;
}

type Listing = readonly (readonly [path: string, hash: string])[];

/** A runner asks before every step, and the answer seldom changes. */
const lastRead = new WeakMap<Store, Accepted>();

/** Undefined while nothing has been accepted. */
export async function readAccepted(store: Store): Promise<Accepted | undefined> {
  const entry = await store.get<Listing>(keys.constitution);
  if (!entry) return undefined;
  const known = lastRead.get(store);
  if (known?.version === entry.version) return known;
  const files = await Promise.all(
    entry.value.map(async ([path, name]) => [path, await readBlob(store, name)] as const),
  );
  const accepted = { files: new Map(files), version: entry.version };
  lastRead.set(store, accepted);
  return accepted;
}

/** The commit that makes these the accepted files, provided that nothing was accepted since `read`. */
export function accepting(read: Accepted | undefined, files: Accepted['files']): Commit {
  const listing: Listing = [...files].map(([path, bytes]) => [path, hash(bytes)]);
  const fresh = [...files].filter(([path, bytes]) => !read?.files.get(path)?.equals(bytes));
  return {
    expect: { [keys.constitution]: read?.version ?? 0 },
    writes: {
      ...Object.fromEntries(fresh.map(([, bytes]) => [keys.blob(hash(bytes)), bytes])),
      [keys.constitution]: listing,
    },
  };
}
