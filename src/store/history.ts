// Whether a store knows all that its project has sent.
import { connect } from './connection.ts';
import { writeRecord } from './file-records.ts';
import { keys } from './keys.ts';
import type { Commit, Store } from './store.ts';

/** For a store that is made together with its project. */
export function markFirstStore(path: string): void {
  const connection = connect(path);
  try {
    connection.use(sql => writeRecord(sql, { key: keys.knowsHistory, value: true, version: 1 }));
  } finally {
    connection.close();
  }
}

/** A person's word that a later store may do scheduled work. */
export const vouching: Commit = { writes: { [keys.knowsHistory]: true } };

export const knowsHistory = async (store: Store): Promise<boolean> =>
  (await store.get(keys.knowsHistory)) !== undefined;
