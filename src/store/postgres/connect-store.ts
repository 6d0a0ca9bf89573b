import { keyvOver } from '../keyv-adapter.ts';
import type { Entry, Store } from '../store.ts';
import { batched } from './batch.ts';
import { sendCommit } from './commit.ts';
import { openDatabase } from './database.ts';
import { readEvents } from './events.ts';
import { checkIntegrity } from './integrity.ts';
import { listen } from './listen.ts';
import { countRecords, countShelves, isWholeShelf, listRecords, readRecords } from './records.ts';

export function connectStore(url: string): Store {
  const database = openDatabase(url);
  const keyv = keyvOver(batched(keys => readRecords(database, keys)));
  const totalsOf = batched(shelves => countShelves(database, shelves));
  const watches = new Set<{ readonly listener: () => void }>();
  let stopListening: (() => void) | undefined;

  function hangUp() {
    stopListening?.();
    stopListening = undefined;
  }

  const store: Store = {
    get: <T>(key: string) => keyv.get<Entry<T>>(key),
    getMany: <T>(keys: readonly string[]) => keyv.getMany<Entry<T>>([...keys]),
    list: page => listRecords(database, page),
    async count(range) {
      if (!isWholeShelf(range)) return countRecords(database, range);
      const [total = 0] = await totalsOf([range.prefix]);
      return total;
    },
    events: page => readEvents(database, page),
    commit: commit => sendCommit(database, commit),
    watch(listener) {
      const watch = { listener };
      watches.add(watch);
      stopListening ??= listen(database, () => {
        for (const each of [...watches]) each.listener();
      });
      return () => {
        watches.delete(watch);
        if (watches.size === 0) hangUp();
      };
    },
    verify: () => checkIntegrity(database, store),
    close() {
      hangUp();
      return database.close();
    },
  };
  return store;
}
