import { currentVersion, type Item } from '../pipeline/item.ts';
import { asSpecId, type SpecCommands } from '../pipeline/spec.ts';
import { type SpecFiles, splitSpec } from '../pipeline/spec-files.ts';
import { keys } from './keys.ts';
import type { Store } from './store.ts';
import { readBlob } from './versions.ts';

export interface ApprovedSpec {
  readonly id: string;
  readonly files: SpecFiles;
  readonly commands: SpecCommands;
}

/** Takes `SPEC-AUTH-001` in any letter case, or the id of its item. */
export async function specNamed(store: Store, idOrItemId: string | number): Promise<Item | undefined> {
  const name = asSpecId(String(idOrItemId));
  const number = /^#?(\d{1,9})$/.exec(name)?.[1];
  const id = number ? Number(number) : (await store.get<number>(keys.spec(name)))?.value;
  const item = id === undefined ? undefined : (await store.get<Item>(keys.item(id)))?.value;
  return item?.spec && item;
}

export const storedFiles = async (store: Store, item: Item): Promise<SpecFiles> =>
  splitSpec((await readBlob(store, currentVersion(item).draft)).toString());

/** The stored copy that a person approved, for as long as that approval stands. */
export async function approvedSpec(store: Store, item: Item): Promise<ApprovedSpec | undefined> {
  if (!item.spec || !item.kickoff) return undefined;
  return { id: item.spec.id, files: await storedFiles(store, item), commands: item.kickoff.commands };
}
