// An item as a screen that stays open reads it: again and again, and cheaply while it has not changed.
import { isDeepStrictEqual } from 'node:util';
import { MoaiError } from '../errors.ts';
import { type Ask, isAskId } from '../pipeline/ask.ts';
import type { Item } from '../pipeline/item.ts';
import type { LoggedEntry } from '../pipeline/log-entry.ts';
import type { Project } from '../project/open-project.ts';
import { readItem } from '../store/items.ts';
import { keys, padded, shelves } from '../store/keys.ts';
import { readLog } from './log.ts';
import { detailOf, type ItemDetail, readVersionText, type VersionText, versionOf } from './show.ts';

/** Two versions of an item, counted from 1. */
export interface VersionPair {
  readonly from: number;
  readonly to: number;
}

export interface Comparison extends VersionPair {
  readonly before: VersionText;
  readonly after: VersionText;
}

export interface Repair {
  readonly entry: LoggedEntry;
  /** Absent when the repair changed nothing. */
  readonly change?: Comparison;
}

/** With `fault`, its text cannot be read. A person can still set it aside or discard it. */
export type Inspection =
  | (ItemDetail & { readonly repairs: readonly Repair[]; readonly fault?: undefined })
  | { readonly item: Item; readonly fault: string };

export const compareVersions = async (
  project: Project,
  item: Item,
  { from, to }: VersionPair,
): Promise<Comparison> => ({
  from,
  to,
  before: await readVersionText(project, versionOf(item, from)),
  after: await readVersionText(project, versionOf(item, to)),
});

/** The repairs that an item which is set aside has used. */
function repairsOf(project: Project, { item, timeline }: ItemDetail): Promise<Repair[]> {
  if (item.repairs === 0 || (item.stage !== 'quarantined' && item.stage !== 'held'))
    return Promise.resolve([]);
  const entries = timeline.filter(entry => entry.kind === 'repaired').slice(-item.repairs);
  return Promise.all(
    entries.map(async entry => {
      const from = timeline[timeline.indexOf(entry) - 1]?.version;
      const to = entry.version;
      return from && to && from < to
        ? { entry, change: await compareVersions(project, item, { from, to }) }
        : { entry };
    }),
  );
}

/** Returns `known` itself if the item and its timeline are as they were. */
export async function inspect(project: Project, id: number, known?: Inspection): Promise<Inspection> {
  const item = (await readItem(project.store, id)).value;
  if (known && known.fault === undefined && isDeepStrictEqual(item, known.item)) {
    const [last] = await readLog(project, { item: id, reverse: true, limit: 1 });
    if (last?.seq === known.timeline.at(-1)?.seq) return known;
  }
  try {
    const detail = await detailOf(project, item);
    return { ...detail, repairs: await repairsOf(project, detail) };
  } catch (error) {
    if (!(error instanceof MoaiError)) throw error;
    return { item, fault: error.message };
  }
}

/** Undefined once it is answered or withdrawn. What it shows never changes, so `known` is returned while it is open. */
export async function inspectAsk({ store }: Project, id: string, known?: Ask): Promise<Ask | undefined> {
  const ask = (await store.get<Ask>(keys.ask(id)))?.value;
  return ask && known?.id === id ? known : ask;
}

const keyOf = (request: string) =>
  isAskId(request) ? keys.ask(request) : shelves.requests + padded(Number.parseInt(request, 10));

/** Those of these requests that are still open. */
export async function stillWaiting<T extends { readonly id: string }>(
  { store }: Project,
  requests: readonly T[],
): Promise<T[]> {
  const open = await store.getMany<{ id: string }>(requests.map(({ id }) => keyOf(id)));
  return requests.filter(({ id }, at) => open[at]?.value.id === id);
}
