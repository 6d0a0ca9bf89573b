import { Keyv } from 'keyv';
import type { Entry } from './store.ts';

async function refuseWrite(): Promise<never> {
  throw new Error('Records are written by commit(), which gives them a version.');
}

/** Keyv over a store's records. Each of its values is a whole `Entry`. */
export function keyvOver(read: (keys: string[]) => Promise<(Entry<unknown> | undefined)[]>): Keyv {
  // Rows are handed over already parsed, so Keyv's own serializer never touches their text.
  const getMany = async (keys: string[]) => (await read(keys)).map(entry => entry && { value: entry });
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
