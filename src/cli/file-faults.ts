import type { FileResult } from '../operator/each-file.ts';
import { warn } from './output.ts';

/** Names each file that could not be handled. Returns the worst exit code among them, or 0. */
export function warnOfFaults(results: readonly FileResult<unknown>[]): number {
  const errors = results.flatMap(({ error }) => error ?? []);
  warn(...errors.map(error => `moai: ${error.message}`));
  return errors.reduce((worst, error) => Math.max(worst, error.exitCode), 0);
}
