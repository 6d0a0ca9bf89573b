import { closeSync, openSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Database from 'libsql';
import { cannotDo } from '../../errors.ts';
import { damaged, explainFault, lockPatienceSeconds } from './faults.ts';
import { checkFormat } from './format.ts';

/** No booleans: binding one aborts the process. */
export type Parameter = string | number | Buffer | null;

export interface Sql {
  rows<Row>(statement: string, parameters?: readonly Parameter[]): Row[];
  run(statement: string, parameters?: readonly Parameter[]): void;
  /** Holds the write lock from the start, so that `work` never meets another writer. */
  transaction<T>(work: () => T): T;
}

export interface Connection {
  /** Runs `work`, and turns any fault into a message that says what to do. */
  use<T>(work: (sql: Sql) => T): T;
  close(): void;
}

// A rollback journal lets a reader do without write access, which a write-ahead log does not.
// Keeping it between commits spares the slow syncs of a file that is made and deleted each time.
const durability = `
  PRAGMA journal_mode = PERSIST;
  PRAGMA journal_size_limit = 1048576;
  PRAGMA synchronous = FULL;
  PRAGMA fullfsync = ON;
`;

function sqlOver(database: Database.Database): Sql {
  const statements = new Map<string, Database.Statement<unknown[]>>();
  const prepared = (source: string) => {
    const statement = statements.get(source) ?? database.prepare(source);
    statements.set(source, statement);
    return statement;
  };
  return {
    rows: <Row>(source: string, parameters: readonly Parameter[] = []) =>
      prepared(source).all(parameters) as Row[],
    run: (source, parameters = []) => void prepared(source).run(parameters),
    transaction(work) {
      database.exec('BEGIN IMMEDIATE');
      const result = work();
      database.exec('COMMIT');
      return result;
    },
  };
}

function release(database: Database.Database): void {
  // The file stays open until its statements are collected, so its lock is given up by hand.
  if (database.inTransaction) database.exec('ROLLBACK');
  database.close();
}

function open(path: string): Database.Database {
  // libsql gives no cause when it cannot open a file.
  closeSync(openSync(path, 'r'));
  if (statSync(path).size === 0) throw damaged(path, 'the file is empty');
  return new Database(`${pathToFileURL(path).href}?mode=rw`, { timeout: lockPatienceSeconds * 1000 });
}

function verify(path: string, database: Database.Database): void {
  const pragma = (name: string) => Number(database.prepare(`PRAGMA ${name}`).pluck().all()[0]);
  // Under one read lock, so that the size is not that of a commit in progress.
  database.exec('BEGIN');
  checkFormat(path, {
    application: pragma('application_id'),
    version: pragma('user_version'),
    size: statSync(path).size,
  });
  database.exec(`COMMIT; ${durability}`);
}

/** Opens a store that exists, or throws. */
export function connect(path: string): Connection {
  let live: { readonly database: Database.Database; readonly sql: Sql } | undefined;
  let closed = false;

  function disconnect() {
    const database = live?.database;
    live = undefined;
    if (database) release(database);
  }

  function use<T>(work: (sql: Sql) => T): T {
    if (closed) throw cannotDo(`The store ${path} is closed. Open it again.`);
    try {
      if (!live) {
        const database = open(path);
        live = { database, sql: sqlOver(database) };
        verify(path, database);
      }
      return work(live.sql);
    } catch (error) {
      // A statement that failed stays half-run and spoils later ones, so the next call starts afresh.
      disconnect();
      throw explainFault(path, error);
    }
  }

  use(() => undefined);
  return {
    use,
    close() {
      closed = true;
      disconnect();
    },
  };
}
