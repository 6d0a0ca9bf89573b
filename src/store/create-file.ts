import { closeSync, existsSync, fsyncSync, linkSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { codeOf } from '../errors.ts';
import { explainFault } from './file-faults.ts';
import { schema } from './file-format.ts';

function sync(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function writeEmptyStore(path: string): void {
  // libsql gives no cause when it cannot make a file.
  closeSync(openSync(path, 'w'));
  const database = new Database(path);
  try {
    database.exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; ${schema}`);
  } finally {
    database.close();
  }
  sync(path);
}

/** The journal of a store that was deleted would be played back into its successor. */
function removeOrphanJournal(path: string): void {
  const journal = `${path}-journal`;
  if (existsSync(journal) && !existsSync(path)) rmSync(journal, { force: true });
}

function putInPlace(path: string): void {
  const unfinished = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.new`;
  try {
    writeEmptyStore(unfinished);
    removeOrphanJournal(path);
    // Unlike a rename, a link never replaces a store that another process has just made.
    linkSync(unfinished, path);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(unfinished, { force: true });
  }
}

/** Makes an empty store, whole or not at all. Does nothing if there is one. */
export function createFileStore(path: string): void {
  if (existsSync(path)) return;
  try {
    mkdirSync(dirname(path), { recursive: true });
    putInPlace(path);
    sync(dirname(path));
  } catch (error) {
    throw explainFault(path, error);
  }
}
