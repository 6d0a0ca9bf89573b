import { realpathSync, statSync } from 'node:fs';

/** Where a plain file really is, links followed. Text that cannot even be a path names no file. */
export function realFile(path: string): string | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? realpathSync(path) : undefined;
  } catch {
    return undefined;
  }
}
