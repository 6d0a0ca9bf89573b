import { openPostgresStore } from '../../src/store/postgres-store.ts';
import { sharedPostgres } from '../support/shared-postgres.ts';
import { storeContract } from './contract.ts';

const postgres = sharedPostgres();

storeContract(() => {
  const url = postgres().newDatabase();
  return async () => openPostgresStore(await url);
});
