import { type ClientBase, type ClientConfig, Pool, type PoolClient, type QueryResultRow } from 'pg';
import { cannotDo, codeOf } from '../../errors.ts';
import { shownUrl } from '../store-url.ts';
import { isUnreachable } from '../unreachable.ts';
import { ClosingClient } from './client.ts';
import { damaged, explainFault } from './faults.ts';
import { createSchema, formatVersion } from './schema.ts';

export interface Statement {
  readonly text: string;
  readonly values?: unknown[];
}

export interface Database {
  readonly url: string;
  /** Runs `work` on one connection, and turns any fault into a message that says what to do. */
  use<T>(work: (client: ClientBase) => Promise<T>): Promise<T>;
  /** Runs a prepared statement that changes nothing. */
  read<Row extends QueryResultRow, T>(statement: Statement, parse: (row: Row) => T): Promise<T[]>;
  close(): Promise<void>;
}

export const clientConfig = (url: string): ClientConfig => ({
  connectionString: url,
  fallback_application_name: 'moai',
  connectionTimeoutMillis: 5000,
  query_timeout: 15_000,
  keepAlive: true,
});

// Whatever the server's defaults. A plan made while a table was small must still use its index when it is large.
const settings = `
  SET default_transaction_isolation = 'read committed';
  SET statement_timeout = '12s';
  SET enable_seqscan = off;
  SET enable_bitmapscan = off;
  SET jit = off;
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
`;

async function readFormat(client: ClientBase): Promise<number | undefined> {
  const results = [await client.query(`${settings} SELECT format FROM moai.commits`)].flat();
  return results.at(-1)?.rows[0]?.format;
}

async function prepare(url: string, client: ClientBase): Promise<void> {
  const format = await readFormat(client).catch(async error => {
    if (codeOf(error) !== '42P01') throw error;
    await client.query(`SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ${createSchema}`);
    return readFormat(client);
  });
  if (!format) throw damaged(url, 'it has no format version');
  if (format > formatVersion) {
    throw cannotDo(
      `The store ${shownUrl(url)} has format ${format}, and this moai reads format ${formatVersion}. Update moai.`,
    );
  }
}

const names = new Map<string, string>();

/** A named statement is parsed once for each connection. */
export function prepared(statement: Statement) {
  const name = names.get(statement.text) ?? `moai${names.size}`;
  names.set(statement.text, name);
  return { name, ...statement };
}

export function openDatabase(url: string): Database {
  const pool = new Pool({
    ...clientConfig(url),
    Client: ClosingClient,
    max: 4,
    idleTimeoutMillis: 300_000,
    allowExitOnIdle: true,
  });
  // A connection that breaks is dropped, and a call that was using it fails by itself.
  pool.on('error', () => undefined).on('connect', client => client.on('error', () => undefined));
  const ready = new WeakSet<PoolClient>();
  const calls = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  async function borrow<T>(work: (client: ClientBase) => Promise<T>): Promise<T> {
    let client: PoolClient | undefined;
    try {
      client = await pool.connect();
      if (!ready.has(client)) await prepare(url, client);
      ready.add(client);
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      client?.release(true);
      throw explainFault(url, error);
    }
  }

  async function use<T>(work: (client: ClientBase) => Promise<T>): Promise<T> {
    if (closing) throw cannotDo(`The store ${shownUrl(url)} is closed. Open it again.`);
    const call = borrow(work);
    calls.add(call);
    return call.finally(() => calls.delete(call));
  }

  return {
    url,
    use,
    async read<Row extends QueryResultRow, T>(statement: Statement, parse: (row: Row) => T): Promise<T[]> {
      let wasConnected = false;
      const attempt = () =>
        use(async client => {
          wasConnected = true;
          return (await client.query<Row>(prepared(statement))).rows.map(parse);
        });
      // A connection may have died unnoticed while it lay idle.
      return attempt().catch(error => {
        if (wasConnected && isUnreachable(error)) return attempt();
        throw error;
      });
    },
    close() {
      // A pool that ends never answers the calls that wait for a connection.
      closing ??= Promise.allSettled(calls).then(() => pool.end());
      return closing;
    },
  };
}
