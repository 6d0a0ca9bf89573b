import { batched } from '../batch.ts';
import { keyvOver } from '../keyv-adapter.ts';
import { shareWatch } from '../share-watch.ts';
import type { Entry, Store } from '../store.ts';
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
  const watchers = shareWatch(tellAll => listen(database, tellAll));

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
    watch: watchers.add,
    verify: () => checkIntegrity(database, store),
    close() {
      watchers.stop();
      return database.close();
    },
  };
  return store;
}
