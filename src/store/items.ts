import { badInput } from '../errors.ts';
import { currentVersion, type Item, isUnwritten } from '../pipeline/item.ts';
import type { Move } from '../pipeline/moves.ts';
import { laneOf } from '../pipeline/next-step.ts';
import { inboxRowOf, rowOf } from '../pipeline/row.ts';
import { combine, transact, unchanged } from './commits.ts';
import { keys, padded, shelves } from './keys.ts';
import type { Commit, Entry, Store } from './store.ts';

export interface Stamp {
  readonly at: number;
  readonly actor: string;
  readonly machine?: string;
}

export async function readItem(store: Store, id: number): Promise<Entry<Item>> {
  const entry = await store.get<Item>(keys.item(id));
  if (!entry) throw badInput(`No item ${id}. Run "moai list" to see the ids.`);
  return entry;
}

/** The lists that an item is on. They are written with the item, so they never disagree with it. */
function listings(item: Item): Record<string, unknown> {
  const row = rowOf(item);
  const lane = laneOf(item.stage);
  const aside = item.stage === 'quarantined' || item.stage === 'held';
  const prefixes = [
    shelves.rows,
    shelves.stage(item.stage),
    lane && shelves.due(lane),
    aside && shelves.aside,
  ];
  return Object.fromEntries([
    ...(item.spec?.id ? [[keys.spec(item.spec.id), item.id]] : []),
    ...prefixes.filter(Boolean).map(prefix => [prefix + padded(item.id), row]),
    ...(item.request ? [[shelves.requests + padded(item.id), inboxRowOf(row, item.request)]] : []),
  ]);
}

/** A source is a file on the machine that submitted it. */
function withHome(before: Item | undefined, item: Item, { machine }: Stamp): Item {
  const isSubmitted =
    !before ||
    (item.versions.length > before.versions.length && currentVersion(item).by === 'submit') ||
    (!item.spec && item.source.path !== before.source.path && currentVersion(item).by !== 'topic');
  return isSubmitted && machine !== item.source.machine
    ? { ...item, source: { ...item.source, machine } }
    : item;
}

/** Whether this checkout has the item's source. Any other has at most a copy from git, of any age. */
export const holdsSource = ({ machine }: Store, { source }: Item): boolean => source.machine === machine;

/** The commit that stores a move, provided that the item is still as it was read. */
export function commitOf(read: Entry<Item> | undefined, { item: moved, notes }: Move, stamp: Stamp): Commit {
  const item = withHome(read?.value, moved, stamp);
  const key = keys.item(item.id);
  const left = Object.keys(read ? listings(read.value) : {}).map(listing => [listing, undefined]);
  const isNewVersion = item.versions.length !== read?.value.versions.length;
  const seen =
    isNewVersion && !item.spec && !isUnwritten(item)
      ? { [keys.seen(currentVersion(item).draft)]: item.id }
      : {};
  // The sketch finds an unpublished item's twin. A published one is in the index of articles.
  const sketch = item.stage === 'published' ? { [shelves.sketches + padded(item.id)]: undefined } : {};
  const lanes = [read && laneOf(read.value.stage), laneOf(item.stage)];
  const marks = lanes.flatMap(lane => (lane ? [[keys.laneMark(lane), item.id]] : []));
  return {
    ...unchanged(key, read),
    writes: {
      ...Object.fromEntries([...left, ...marks]),
      ...sketch,
      ...listings(item),
      ...seen,
      [key]: item,
    },
    events: notes.map(note => ({ ...stamp, item: item.id, version: item.versions.length, ...note })),
  };
}

/** Moves an item from wherever it now stands. `also` is stored with the move, and may expect nothing. */
export const moveItem = (
  store: Store,
  id: number,
  stamp: Stamp,
  move: (item: Item) => Move,
  also: Omit<Commit, 'expect'> = {},
): Promise<Item> =>
  transact(store, async () => {
    const read = await readItem(store, id);
    const moved = move(read.value);
    if (moved.item === read.value) return { result: moved.item };
    return { commit: combine(also, commitOf(read, moved, stamp)), result: moved.item };
  });
