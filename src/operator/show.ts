import { badInput } from '../errors.ts';
import { currentVersion, type Item, titleOf, type Version } from '../pipeline/item.ts';
import type { LoggedEntry } from '../pipeline/log-entry.ts';
import type { Project } from '../project/open-project.ts';
import { readItem } from '../store/items.ts';
import { specNamed } from '../store/specs.ts';
import { readBlob } from '../store/versions.ts';
import { decode } from '../text/decode.ts';
import { plural } from '../text/plural.ts';

export interface VersionText {
  readonly text: string;
  readonly metaText?: string;
}

export interface ItemDetail extends VersionText {
  readonly item: Item;
  readonly title: string;
  /** Every review, repair and decision, oldest first. */
  readonly timeline: readonly LoggedEntry[];
  readonly costUsd: number;
}

const longestTimeline = 1000;

/** Takes `14`, `#14`, or the id of one of its requests. */
function itemId(given: string): number {
  const id = /^#?(\d{1,9})(-\d+)?$/.exec(given.normalize('NFKC').trim())?.[1];
  if (!id) throw badInput(`No item "${given}". Run "moai list" to see the ids.`);
  return Number(id);
}

/** Takes a SPEC's own id as well. */
export const itemNamed = async ({ store }: Project, given: string): Promise<number> =>
  (await specNamed(store, given))?.id ?? itemId(given);

export async function requireSpec({ store }: Project, name: string): Promise<Item> {
  const item = await specNamed(store, name);
  if (item) return item;
  throw badInput(`No SPEC "${name}". Run "moai list" to see them, or "moai spec add DIR" to add one.`);
}

/** `number` counts from 1. */
export function versionOf(item: Item, number: number): Version {
  const version = item.versions[number - 1];
  if (!version)
    throw badInput(
      `Item ${item.id} has ${plural(item.versions.length, 'version')}, and no version ${number}.`,
    );
  return version;
}

export async function readVersionText(
  { store }: Project,
  { name, draft, meta }: Version,
): Promise<VersionText> {
  const textOf = async (hash: string) => decode(await readBlob(store, hash), name);
  const [text, metaText] = await Promise.all([textOf(draft), meta === undefined ? undefined : textOf(meta)]);
  return { text, metaText };
}

export async function detailOf(project: Project, item: Item): Promise<ItemDetail> {
  const [latest, texts] = await Promise.all([
    project.store.events({ item: item.id, reverse: true, limit: longestTimeline }),
    readVersionText(project, currentVersion(item)),
  ]);
  const timeline = latest.reverse();
  const costUsd = timeline.reduce((sum, entry) => sum + (entry.costUsd ?? 0), 0);
  return { item, title: titleOf(item), timeline, costUsd, ...texts };
}

export const showItem = async (project: Project, id: number): Promise<ItemDetail> =>
  detailOf(project, (await readItem(project.store, id)).value);
