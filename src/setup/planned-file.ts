import { lstatSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { badInput, codeOf, messageOf } from '../errors.ts';

export type PlannedFile = {
  readonly path: string;
  /** Relative to the project's root, with forward slashes. */
  readonly name: string;
} & (
  | { readonly action: 'keep' }
  | { readonly action: 'create' | 'update'; readonly content: Buffer | 'store' }
);

/** Whether something is at this path. A link counts, even a dead one: it is the user's. */
function isTaken(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return false;
    throw badInput(`${path} cannot be read (${messageOf(error)}). Check its permissions.`, error);
  }
}

/** Refuses a path that is not a folder and cannot become one. */
export function checkFolder(path: string): void {
  if (!isTaken(path)) checkFolder(dirname(path));
  else if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw badInput(`${path} is not a folder, and moai needs one there. Move it, or choose another place.`);
  }
}

/** A file is created only where the user has none. */
export function planFile(root: string, name: string, content: Buffer | 'store'): PlannedFile {
  const path = join(root, name);
  checkFolder(dirname(path));
  return isTaken(path) ? { path, name, action: 'keep' } : { path, name, action: 'create', content };
}
