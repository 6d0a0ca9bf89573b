// How each check last ended in each folder, and on what files.
import { hashOf } from '../text/hash.ts';
import { keys } from './keys.ts';
import type { Store } from './store.ts';

export interface CheckResult {
  readonly command: string;
  readonly passed: boolean;
  /** It ends with the cause of a failure. */
  readonly output: string;
}

export interface KeptResult extends CheckResult {
  /** One hash for the files and the settings that it ran on. */
  readonly basis: string;
  readonly at: number;
}

const keyOf = (cwd: string, command: string) => keys.checkResult(hashOf(cwd, command));

export const readResult = async (store: Store, cwd: string, command: string) =>
  (await store.get<KeptResult>(keyOf(cwd, command)))?.value;

export const keepResults = (store: Store, cwd: string, results: readonly KeptResult[]) =>
  store.commit({ writes: Object.fromEntries(results.map(result => [keyOf(cwd, result.command), result])) });
