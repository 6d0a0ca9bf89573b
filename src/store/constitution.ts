import { hash } from '../text/hash.ts';
import { keys } from './keys.ts';
import type { Commit, Store } from './store.ts';
import { readBlob } from './versions.ts';

/** The constitution that a person last accepted. */
export interface Accepted {
  readonly files: ReadonlyMap<string, Buffer>;
  readonly version: number;
  /** False for a machine that is new to a shared store: its own files are not yet among these. */
  readonly knowsMachine: boolean;
  /** The versions of the records that it was read from. */
  readonly readFrom: Readonly<Record<string, number>>;
}

type Listing = readonly (readonly [path: string, hash: string])[];

/** It names this machine's own moai, so each machine accepts its own. */
export const isMachineFile = (path: string): boolean => path === '.claude/settings.local.json';

/** The records that list the accepted files, and which files each is for. */
function listingsOf({ machine }: Store): { key: string; holds: (path: string) => boolean }[] {
  if (!machine) return [{ key: keys.constitution, holds: () => true }];
  return [
    { key: keys.constitution, holds: path => !isMachineFile(path) },
    { key: keys.ownConstitution(machine), holds: isMachineFile },
  ];
}

/** A runner asks before every step, and the answer seldom changes. */
const lastRead = new WeakMap<Store, Accepted>();

/** Undefined while nothing has been accepted. */
export async function readAccepted(store: Store): Promise<Accepted | undefined> {
  const listings = listingsOf(store);
  const entries = await store.getMany<Listing>(listings.map(({ key }) => key));
  if (!entries[0]) return undefined;
  const readFrom = Object.fromEntries(listings.map(({ key }, at) => [key, entries[at]?.version ?? 0]));
  const version = Math.max(...Object.values(readFrom));
  const known = lastRead.get(store);
  if (known?.version === version) return known;
  const listed = listings.flatMap(
    ({ holds }, at) => entries[at]?.value.filter(([path]) => holds(path)) ?? [],
  );
  const files = await Promise.all(
    listed.map(async ([path, name]) => [path, await readBlob(store, name)] as const),
  );
  const accepted = { files: new Map(files), version, knowsMachine: entries.every(Boolean), readFrom };
  lastRead.set(store, accepted);
  return accepted;
}

/** The commit that makes these the accepted files, provided that nothing was accepted since `read`. */
export function accepting(store: Store, read: Accepted | undefined, files: Accepted['files']): Commit {
  const listing: Listing = [...files].map(([path, bytes]) => [path, hash(bytes)]);
  const fresh = [...files].filter(([path, bytes]) => !read?.files.get(path)?.equals(bytes));
  return {
    expect: read?.readFrom ?? { [keys.constitution]: 0 },
    writes: Object.fromEntries([
      ...fresh.map(([, bytes]) => [keys.blob(hash(bytes)), bytes]),
      ...listingsOf(store).map(({ key, holds }) => [key, listing.filter(([path]) => holds(path))]),
    ]),
  };
}
