import { afterAll, beforeEach } from 'vitest';
import { needsPostgres } from './needs.ts';
import { type Postgres, startPostgres } from './postgres.ts';

/** One server for all the tests of a file or a `describe`. They are skipped where PostgreSQL is missing. */
export function sharedPostgres(): () => Postgres {
  let server: Postgres | undefined;
  beforeEach(async context => {
    needsPostgres(context);
    server ??= await startPostgres();
  }, 60_000);
  afterAll(() => server?.stop(), 60_000);
  return () => {
    if (!server) throw new Error('The server is there only while a test runs.');
    return server;
  };
}
