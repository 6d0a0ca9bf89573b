// Whether a store knows all that its project has sent.
import { keys } from './keys.ts';
import type { Commit, Store } from './store.ts';

/** A person's word that a later store may do scheduled work. */
export const vouching: Commit = { writes: { [keys.knowsHistory]: true } };

export const knowsHistory = async (store: Store): Promise<boolean> =>
  (await store.get(keys.knowsHistory)) !== undefined;
