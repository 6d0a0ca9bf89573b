import { describe } from 'vitest';
import { sharedPostgres } from './shared-postgres.ts';
import { openSite } from './site.ts';

/** Defines the same tests twice, each time with the way to open a project on one of the stores. */
export function onBothStores(define: (open: typeof openSite) => void): void {
  describe('on the file store', () => define(openSite));
  describe('on PostgreSQL', () => {
    const server = sharedPostgres();
    define(async options => openSite({ ...options, storeUrl: await server().newDatabase() }));
  });
}
