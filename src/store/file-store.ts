import { connect, type Sql } from './file/connection.ts';
import { createFileStore } from './file/create.ts';
import { appendEvent, readEvents } from './file/events.ts';
import { damaged } from './file/faults.ts';
import { checkIntegrity } from './file/integrity.ts';
import { countRecords, listRecords, readRecords, versionOf, writeRecord } from './file/records.ts';
import { watchFile } from './file/watch.ts';
import { keyvOver } from './keyv-adapter.ts';
import { shareWatch } from './share-watch.ts';
import type { Commit, Entry, Store } from './store.ts';

export { createFileStore };

/** The store in this file, which is created if it is absent. A damaged one is refused and left as it is. */
export function openFileStore(path: string): Store {
  createFileStore(path);
  const connection = connect(path);
  const keyv = keyvOver(async keys => connection.use(sql => readRecords(sql, keys)));
  let lookForCommit: (() => void) | undefined;
  const watchers = shareWatch(tellAll => {
    const { look, stop } = watchFile(path, () => connection.use(lastCommit), tellAll);
    lookForCommit = look;
    return () => {
      lookForCommit = undefined;
      stop();
    };
  });

  function lastCommit(sql: Sql): number {
    const [row] = sql.rows<{ last: number }>('SELECT last FROM commits');
    if (!row) throw damaged(path, 'its count of commits is missing');
    return row.last;
  }

  function apply(sql: Sql, { expect = {}, writes = {}, events = [] }: Commit): number | undefined {
    if (Object.entries(expect).some(([key, version]) => versionOf(sql, key) !== version)) return undefined;
    const version = lastCommit(sql) + 1;
    sql.run('UPDATE commits SET last = ?', [version]);
    for (const [key, value] of Object.entries(writes)) writeRecord(sql, { key, value, version });
    for (const event of events) appendEvent(sql, event);
    return version;
  }

  return {
    get: <T>(key: string) => keyv.get<Entry<T>>(key),
    getMany: <T>(keys: readonly string[]) => keyv.getMany<Entry<T>>([...keys]),
    list: async page => connection.use(sql => listRecords(sql, page)),
    count: async range => connection.use(sql => countRecords(sql, range)),
    events: async page => connection.use(sql => readEvents(sql, page)),
    async commit(commit) {
      const version = connection.use(sql => sql.transaction(() => apply(sql, commit)));
      lookForCommit?.();
      return version;
    },
    watch: watchers.add,
    verify: async () => connection.use(sql => checkIntegrity(path, sql)),
    async close() {
      watchers.stop();
      connection.close();
    },
  };
}
