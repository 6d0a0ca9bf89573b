import { currentVersion, type Item } from '../../pipeline/item.ts';
import { parseDraft } from '../../review/draft.ts';
import { nearDuplicate, shingled, similarity, sketchOf } from '../../review/likeness/similarity.ts';
import { proseOf } from '../../review/prose/layers.ts';
import { scan } from '../../store/commits.ts';
import { readItem } from '../../store/items.ts';
import { shelves } from '../../store/keys.ts';
import type { Entry, Store } from '../../store/store.ts';
import { readVersion } from '../../store/versions.ts';

const candidates = 6;

/** The unpublished item that this text nearly repeats. Without this, an agent could reword its way to new repairs. */
export async function unpublishedTwin(store: Store, prose: string): Promise<Entry<Item> | undefined> {
  const text = shingled(prose);
  const own = new Set(sketchOf(text));
  const alike: { id: number; shared: number }[] = [];
  for await (const { value } of scan<{ id: number; sketch: string[] }>(store, { prefix: shelves.sketches })) {
    const shared = value.sketch.filter(key => own.has(key)).length;
    if (shared > 0) alike.push({ id: value.id, shared });
  }
  for (const { id } of alike.sort((a, b) => b.shared - a.shared).slice(0, candidates)) {
    const read = await readItem(store, id);
    const other = proseOf(parseDraft(await readVersion(store, currentVersion(read.value))));
    if (similarity(text, shingled(other)) >= nearDuplicate) return read;
  }
  return undefined;
}
