import { closeSync, existsSync, fsyncSync, linkSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { codeOf } from '../../errors.ts';
import { keys } from '../keys.ts';
import { explainFault } from './faults.ts';
import { schema } from './format.ts';

export function sync(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

const firstMark = `INSERT INTO records (key, version, value) VALUES ('${keys.knowsHistory}', 1, 'true');`;

function writeEmptyStore(path: string, isFirst: boolean): void {
  // libsql gives no cause when it cannot make a file.
  closeSync(openSync(path, 'w'));
  const database = new Database(path);
  try {
    database.exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; ${schema}`);
    if (isFirst) database.exec(firstMark);
  } finally {
    database.close();
  }
  sync(path);
}

/** The journal of a store that was deleted would be played back into its successor. */
export function removeOrphanJournal(path: string): void {
  const journal = `${path}-journal`;
  if (existsSync(journal) && !existsSync(path)) rmSync(journal, { force: true });
}

export const unfinishedName = (path: string): string =>
  `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.new`;

function putInPlace(path: string, isFirst: boolean): void {
  const unfinished = unfinishedName(path);
  try {
    writeEmptyStore(unfinished, isFirst);
    removeOrphanJournal(path);
    // Unlike a rename, a link never replaces a store that another process has just made.
    linkSync(unfinished, path);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(unfinished, { force: true });
  }
}

/** Makes an empty store, whole or not at all. Does nothing if there is one. `isFirst`: its project is new too, and has sent nothing. */
export function createFileStore(path: string, { isFirst = false } = {}): void {
  if (existsSync(path)) return;
  try {
    mkdirSync(dirname(path), { recursive: true });
    putInPlace(path, isFirst);
    sync(dirname(path));
  } catch (error) {
    throw explainFault(path, error);
  }
}
