// The items that a submitted file may belong to.
import { currentVersion, type Item, isOut } from '../../pipeline/item.ts';
import { essenceOf, essenceOfFile, isWrittenBack } from '../../publish/written-back.ts';
import { combine, unchanged } from '../../store/commits.ts';
import { readItem } from '../../store/items.ts';
import { keys } from '../../store/keys.ts';
import type { Commit, Entry, Store } from '../../store/store.ts';
import { readVersion } from '../../store/versions.ts';
import { itemsKnownFor, type Source } from './source.ts';

export interface Kin {
  /** The latest item of the article that this file is the source of, or a copy of if that has no source. */
  readonly fromFile?: Entry<Item>;
  readonly withBytes?: Entry<Item>;
  /** The item that this file repeats, but for what a site's tool wrote back. */
  readonly echoed?: Item;
  /** Expects all this to be still so. */
  readonly unchanged: Commit;
}

/** `drafts/2024/a.md` may be the site's `2024/a.md`, and failing that its `a.md`. */
function namesOf({ path, bundle }: Source): string[] {
  const tails = path.split('/').map((_, at, parts) => parts.slice(at).join('/'));
  return [...tails.filter(tail => tail.length > bundle.name.length), bundle.name];
}

/** The latest item of the article that goes by this file's name. */
async function namesakeOf(store: Store, source: Source, type: string) {
  const names = namesOf(source).map(name => keys.named(type, name));
  const first = (await store.getMany<number>(names)).find(Boolean);
  if (!first) return undefined;
  // An article in a subfolder is known by its bare name too, which leads only to its import.
  const key = keys.named(type, currentVersion((await readItem(store, first.value)).value).name);
  const latest = (await store.get<number>(key)) ?? first;
  return { read: await readItem(store, latest.value), unchanged: unchanged(latest.key, latest) };
}

/** An article that was imported, or that the writer wrote, is revised by a file of its name. */
async function hasNoSource(store: Store, latest: Item): Promise<boolean> {
  if (await store.get(keys.imported(latest.article))) return true;
  const first = (await readItem(store, latest.article)).value;
  return first.versions[0].by === 'topic' && isOut(first);
}

async function echoes(store: Store, { bundle, path }: Source, item: Item): Promise<boolean> {
  if (!isOut(item) && item.stage !== 'published') return false;
  const now = essenceOf(bundle);
  if (Object.keys(now.marks).length === 0) return false;
  if (item.source.essence && isWrittenBack(item.source.essence, now)) return true;
  const sent = await readVersion(store, currentVersion(item));
  // The site's own copy has no metadata beside it.
  return path === item.source.path
    ? isWrittenBack(essenceOf(sent), now)
    : isWrittenBack(essenceOfFile(sent.draft), essenceOfFile(bundle.draft));
}

export async function kinOf(store: Store, source: Source, type: string): Promise<Kin> {
  const known = await itemsKnownFor(store, source);
  const [own, withBytes] = await Promise.all(known.map(id => id && readItem(store, id.value)));
  const namesake = await namesakeOf(store, source, own?.value.type ?? type);
  const isCopy =
    namesake &&
    (!own || own.value.article === namesake.read.value.article) &&
    (await hasNoSource(store, namesake.read.value));
  // The bytes as they were imported or written are no revision, wherever they lie.
  const fromFile = isCopy && (own || !withBytes) ? namesake.read : own;
  const nearest = (fromFile ?? namesake?.read)?.value;
  return {
    fromFile,
    withBytes,
    echoed: nearest && (await echoes(store, source, nearest)) ? nearest : undefined,
    unchanged: combine(
      unchanged(keys.source(source.path), known[0]),
      unchanged(keys.seen(source.version.draft), known[1]),
      namesake?.unchanged ?? {},
    ),
  };
}
