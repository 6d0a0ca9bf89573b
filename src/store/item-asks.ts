// The requests that stand between an item and its agent's next move.
import { keys } from './keys.ts';
import type { Store } from './store.ts';
import { askerPrefix } from './tool-answers.ts';

/** The `data` of a request of the kind `turn`. `turn` is the item's own, so a request that was overtaken is known. */
export interface TurnAskData {
  readonly item: number;
  readonly turn: number;
}

export const turnPrefix = (item: number): string => `turn/${item}/`;

/** How the subjects of an item's turn and tool requests begin. */
export const itemAskPrefixes = (item: number): string[] => [
  turnPrefix(item),
  askerPrefix({ item, sessionId: '' }),
];

export async function awaitsAnswer(store: Store, item: number): Promise<boolean> {
  const open = itemAskPrefixes(item).map(prefix => store.list({ prefix: keys.subject(prefix), limit: 1 }));
  return (await Promise.all(open)).flat().length > 0;
}
