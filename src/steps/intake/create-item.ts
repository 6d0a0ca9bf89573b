import { type Item, type NewItem, newItem, type Version } from '../../pipeline/item.ts';
import { noted } from '../../pipeline/moves.ts';
import { type Project, stampOf } from '../../project/open-project.ts';
import { combine, unchanged } from '../../store/commits.ts';
import { commitOf } from '../../store/items.ts';
import { keys } from '../../store/keys.ts';
import type { Commit } from '../../store/store.ts';

/** An item with the next id, and the commit that stores it. `text` is its first line in the log. */
export async function creating(
  project: Project,
  fields: Pick<NewItem, 'type' | 'source' | 'spec'> & { readonly article?: number },
  version: Version,
  text: string,
): Promise<{ commit: Commit; item: Item }> {
  const last = await project.store.get<number>(keys.lastId);
  const id = (last?.value ?? 0) + 1;
  const item = newItem({ id, createdAt: project.now(), ...fields, article: fields.article ?? id }, version);
  const created = commitOf(undefined, noted(item, { kind: 'submitted', text }), stampOf(project));
  return { commit: combine(created, unchanged(keys.lastId, last), { writes: { [keys.lastId]: id } }), item };
}
