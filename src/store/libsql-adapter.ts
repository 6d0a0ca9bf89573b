import { Keyv } from 'keyv';
import type { Connection } from './connection.ts';
import { readRecords } from './file-records.ts';

async function refuseWrite(): Promise<never> {
  throw new Error('Records are written by commit(), which gives them a version.');
}

/** Keyv over the store's file. Each of its values is a whole `Entry`. */
export function keyvOver(connection: Connection): Keyv {
  // Rows are handed over already parsed, so Keyv's own serializer never touches their text.
  const getMany = async (keys: string[]) =>
    connection.use(sql => readRecords(sql, keys)).map(entry => entry && { value: entry });
  const adapter = {
    get: async (key: string) => (await getMany([key]))[0],
    // Without this, Keyv reads the keys one by one and swallows their errors.
    getMany,
    set: refuseWrite,
    delete: refuseWrite,
    clear: refuseWrite,
  };
  return new Keyv({ store: adapter, throwOnErrors: true, useKeyPrefix: false });
}
