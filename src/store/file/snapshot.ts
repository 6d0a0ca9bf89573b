import { closeSync, existsSync, linkSync, mkdirSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { connect } from './connection.ts';
import { removeOrphanJournal, sync, unfinishedName } from './create.ts';
import { explainFault } from './faults.ts';

/** Copies a store as it stands at one moment. The copy takes its name only once `check` has passed it. */
export async function snapshotFile<T>(
  from: string,
  to: string,
  check: (path: string) => Promise<T>,
): Promise<T> {
  const unfinished = unfinishedName(to);
  const replaces = existsSync(to);
  const source = connect(from);
  try {
    mkdirSync(dirname(to), { recursive: true });
    // No more open to others than its source.
    closeSync(openSync(unfinished, 'wx', statSync(from).mode | 0o600));
    source.use(sql => sql.run('VACUUM INTO ?', [unfinished]));
    const result = await check(unfinished);
    sync(unfinished);
    removeOrphanJournal(to);
    (replaces ? renameSync : linkSync)(unfinished, to);
    sync(dirname(to));
    return result;
  } catch (error) {
    throw explainFault(to, error);
  } finally {
    source.close();
    if (existsSync(unfinished)) rmSync(unfinished);
    if (existsSync(`${unfinished}-journal`)) rmSync(`${unfinished}-journal`);
  }
}
