// With a shared store, a file can differ from the accepted one because it was changed here, or because it was
// changed elsewhere. As in a merge, what this checkout held when the two last agreed tells which.
import { isDeepStrictEqual } from 'node:util';
import { parseTier, type Tier, tiers } from '../policy/tiers.ts';
import { type Accepted, isMachineFile } from '../store/constitution.ts';
import { keys } from '../store/keys.ts';
import type { Store } from '../store/store.ts';
import { hash } from '../text/hash.ts';
import { isSame, type Snapshot } from './constitution-snapshot.ts';
import { paths } from './paths.ts';

/** By path: the tier, or the file's hash. A missing file has no entry. */
type Base = Readonly<Record<string, string>>;

function markOf(files: Snapshot, path: string): string | undefined {
  const bytes = files.get(path);
  return bytes && (path === paths.workflow ? bytes.toString().trim() : hash(bytes));
}

/** The files that nobody has changed here, and whose accepted version this checkout lacks. It notes those that agree. */
export async function filesBehind(
  store: Store,
  accepted: Accepted | undefined,
  now: Snapshot,
): Promise<string[]> {
  if (!store.machine || !accepted) return [];
  const key = keys.checkout(store.machine);
  const known = (await store.get<Base>(key))?.value;
  const all = [...new Set([...accepted.files.keys(), ...now.keys()])].filter(path => !isMachineFile(path));
  const agrees = (path: string) => isSame(accepted.files.get(path), now.get(path));
  const base: Base = Object.fromEntries(
    all.flatMap(path => {
      const mark = !known || agrees(path) ? markOf(now, path) : known[path];
      return mark === undefined ? [] : [[path, mark]];
    }),
  );
  if (!isDeepStrictEqual(base, known)) await store.commit({ writes: { [key]: base } });
  return all.filter(path => !agrees(path) && markOf(now, path) === base[path]).sort();
}

/** What this checkout's workflow.yaml said then. A lower tier there now is a person's doing. */
export async function baseTier(store: Store, machine: string): Promise<Tier> {
  const written = (await store.get<Base>(keys.checkout(machine)))?.value[paths.workflow];
  return parseTier(written ?? '') ?? tiers[0];
}
