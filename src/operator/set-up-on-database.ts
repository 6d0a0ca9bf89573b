import { join } from 'node:path';
import { paths } from '../project/paths.ts';
import { markDeparture } from '../store/departure.ts';
import { vouching } from '../store/history.ts';
import { isEmpty } from '../store/pages.ts';
import { nameOf, openPlace } from '../store/place.ts';
import { unlessSealed } from '../store/seal.ts';

/** The first `moai init` of a project on PostgreSQL. A database that cannot be used stops it before `write`. */
export async function setUpOnDatabase(root: string, url: string, write: () => void): Promise<void> {
  const store = unlessSealed(openPlace({ url }), nameOf({ url }));
  try {
    const isNew = await isEmpty(store);
    write();
    markDeparture(join(root, paths.store));
    // A new project has sent nothing.
    if (isNew) await store.commit(vouching);
  } finally {
    await store.close();
  }
}
