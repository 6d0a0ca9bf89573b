import { join } from 'node:path';
import { openFileStore } from '../../src/store/file-store.ts';
import { scratch } from '../support/scratch.ts';
import { storeContract } from './contract.ts';

storeContract(() => {
  const path = join(scratch(), 'what? 100% #1 状態', 'moai.db');
  return () => openFileStore(path);
});
