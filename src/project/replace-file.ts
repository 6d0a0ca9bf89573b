import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { cannotWrite } from '../errors.ts';

/** Writes a file so that a reader sees all of the old bytes or all of the new. Links and modes are kept. */
export function replaceFile(path: string, bytes: Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const old = statSync(path, { throwIfNoEntry: false });
    const target = old ? realpathSync(path) : path;
    const temporary = `${target}.${randomUUID()}.tmp`;
    try {
      writeFileSync(temporary, bytes, { flush: true, mode: old?.mode });
      // The umask may have taken some of it away.
      if (old) chmodSync(temporary, old.mode);
      renameSync(temporary, target);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch (error) {
    throw cannotWrite(path, error);
  }
}
