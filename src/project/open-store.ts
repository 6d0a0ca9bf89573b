import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cannotDo } from '../errors.ts';
import { departureMark, hasDeparted, markDeparture } from '../store/departure.ts';
import { nameOf, openPlace } from '../store/place.ts';
import { unlessSealed } from '../store/seal.ts';
import type { Store } from '../store/store.ts';
import { storeUrlOf } from '../store/store-url.ts';
import { refuseStrandedFile } from '../store/stranded-file.ts';
import { machineName } from '../system/machine-name.ts';
import { refuseForeignDatabase } from './own-database.ts';
import { paths } from './paths.ts';

/** Only a call is refused: an agent, who is never given the URL, still hands in drafts. */
function absentStore(path: string): Store {
  const refuse = async () => {
    throw cannotDo(
      `This project is kept in PostgreSQL, and MOAI_STORE_URL is not set. Set it to that database. To start an empty file store, which will not know what was sent, delete ${departureMark(path)}.`,
    );
  };
  const calls = { get: refuse, getMany: refuse, list: refuse, count: refuse, events: refuse };
  return { ...calls, commit: refuse, verify: refuse, watch: () => () => {}, close: async () => {} };
}

/** Whether the project is kept in a database, be its URL given or not. */
export const usesDatabase = (root: string, env: NodeJS.ProcessEnv): boolean =>
  storeUrlOf(env) !== undefined || hasDeparted(join(root, paths.store));

export const hasStore = (root: string, env: NodeJS.ProcessEnv): boolean =>
  usesDatabase(root, env) || existsSync(join(root, paths.store));

/** The database that MOAI_STORE_URL names, or else the project's file. One never stands in for the other. */
export function openStore(root: string, env: NodeJS.ProcessEnv): Store {
  const url = storeUrlOf(env);
  const path = join(root, paths.store);
  if (url) {
    const [database, name] = [openPlace({ url }), nameOf({ url })];
    const store = unlessSealed(database, name, async () => {
      await refuseStrandedFile(path, database, name);
      await refuseForeignDatabase({ root, env }, database, name);
      markDeparture(path);
    });
    return { ...store, machine: machineName(env) };
  }
  return hasDeparted(path) ? absentStore(path) : unlessSealed(openPlace({ path }), path);
}
