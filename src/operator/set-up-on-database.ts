import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cannotDo } from '../errors.ts';
import { paths } from '../project/paths.ts';
import { departureMark, markDeparture } from '../store/departure.ts';
import { vouching } from '../store/history.ts';
import { isEmpty } from '../store/pages.ts';
import { nameOf, openPlace } from '../store/place.ts';
import { unlessSealed } from '../store/seal.ts';

/** The first `moai init` of a project on PostgreSQL. A database that cannot be used stops it before `write`. */
export async function setUpOnDatabase(root: string, url: string, write: () => void): Promise<void> {
  const store = unlessSealed(openPlace({ url }), nameOf({ url }));
  const path = join(root, paths.store);
  try {
    const isNew = await isEmpty(store);
    if (!isNew && !existsSync(departureMark(path))) {
      throw cannotDo(
        `The store ${nameOf({ url })} already holds a project, and this folder has no ${paths.pipeline}. To join that project, clone it first. For a new one, name a new database, or unset MOAI_STORE_URL.`,
      );
    }
    write();
    markDeparture(path);
    // A new project has sent nothing.
    if (isNew) await store.commit(vouching);
  } finally {
    await store.close();
  }
}
