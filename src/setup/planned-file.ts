import { lstatSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { badInput, codeOf, messageOf } from '../errors.ts';
import { decode } from '../text/decode.ts';
import { readOptional } from '../text/read-file.ts';

export type PlannedFile = {
  readonly path: string;
  /** Relative to the project's root, with forward slashes. Absolute for the user's own settings. */
  readonly name: string;
} & (
  | { readonly action: 'keep' }
  | { readonly action: 'remove' }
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
  const path = resolve(root, name);
  checkFolder(dirname(path));
  return isTaken(path) ? { path, name, action: 'keep' } : { path, name, action: 'create', content };
}

/** The folders that have to be made for a file, from the outermost. */
export const missingFolders = (path: string): string[] =>
  isTaken(dirname(path)) ? [] : [...missingFolders(dirname(path)), dirname(path)];

/** A file's text, without a byte order mark, which `planContent` puts back. */
export function readText(path: string): string | undefined {
  const bytes = readOptional(path);
  return bytes && decode(bytes, path);
}

/** Whatever makes a file hold this text, or with none, be gone. */
export function planContent(root: string, name: string, text: string | undefined): PlannedFile {
  const path = resolve(root, name);
  const before = readOptional(path);
  if (text === undefined) return { path, name, action: before ? 'remove' : 'keep' };
  checkFolder(dirname(path));
  const content = Buffer.from(before?.toString().startsWith('\uFEFF') ? `\uFEFF${text}` : text);
  if (before?.equals(content)) return { path, name, action: 'keep' };
  return { path, name, action: before ? 'update' : 'create', content };
}
