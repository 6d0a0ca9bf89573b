// A file store names no machine for what is on its own, and a shared store names every one.
import type { Item } from '../pipeline/item.ts';
import { isInDoubt } from '../pipeline/send.ts';
import { itemPrefix } from './keys.ts';
import type { Entry } from './store.ts';

/** What one machine is called in the store that a project leaves, and in the one that it enters. */
export interface Renaming {
  readonly from?: string;
  readonly to?: string;
}

function rehomeItem(item: Item, { from, to }: Renaming): Item {
  const renamed = <T extends { readonly machine?: string }>(thing: T): T =>
    thing.machine === from ? { ...thing, machine: to } : thing;
  const sends = Object.entries(item.sends).map(([destination, send]) => [
    destination,
    isInDoubt(send) ? { ...send, intent: renamed(send.intent) } : send,
  ]);
  return {
    ...item,
    source: renamed(item.source),
    sends: Object.fromEntries(sends),
    ...(item.spec?.run && { spec: { ...item.spec, run: renamed(item.spec.run) } }),
  };
}

/** The value of a record in its new store. Sources, unfinished sends and clones stay on the disk where they are. */
export const rehome = ({ key, value }: Entry<unknown>, renaming: Renaming): unknown =>
  key.startsWith(itemPrefix) && renaming.from !== renaming.to ? rehomeItem(value as Item, renaming) : value;
