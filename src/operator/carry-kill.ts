// The kill switch is a file beside a file store, and a record in a shared one. A move must not lift it.
import { existsSync } from 'node:fs';
import { normalize, sep } from 'node:path';
import { cannotDo } from '../errors.ts';
import { projectSwitch, sharedSwitch } from '../project/kill-switch.ts';
import { paths } from '../project/paths.ts';
import { replaceFile } from '../project/replace-file.ts';
import { keys } from '../store/keys.ts';
import { nameOf, type Place } from '../store/place.ts';
import type { Commit, Store } from '../store/store.ts';

/** The project whose own store is at this place. */
function rootOf(place: Place): string | undefined {
  const tail = sep + normalize(paths.store);
  return 'path' in place && place.path.endsWith(tail) ? place.path.slice(0, -tail.length) : undefined;
}

export async function isKilledAt(place: Place, store: Store): Promise<boolean> {
  const root = rootOf(place);
  if (root === undefined) return (await store.get(keys.kill)) !== undefined;
  return [projectSwitch(root), sharedSwitch(root)].some(path => existsSync(path));
}

/** Throws the switch beside a file, or returns the commit that throws it in a database. */
export function killAt(place: Place, machine: string): Commit {
  if ('url' in place) return { writes: { [keys.kill]: machine } };
  const root = rootOf(place);
  if (root === undefined) {
    throw cannotDo(
      `The kill switch is on, and ${nameOf(place)} cannot hold it. Copy to ${paths.store} in the project, or run "moai resume" first.`,
    );
  }
  replaceFile(projectSwitch(root), Buffer.alloc(0));
  return {};
}
