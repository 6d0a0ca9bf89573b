import { readFileSync, statSync } from 'node:fs';
import { badInput, codeOf, MoaiError, messageOf } from '../errors.ts';

export interface FileOptions {
  /** The file as messages name it. */
  readonly label?: string;
  readonly limit?: { readonly bytes: number; readonly name: string };
}

type Reader = (path: string, read: () => Buffer | undefined) => Buffer | undefined;

let reader: Reader = (_, read) => read();

/** Runs a synchronous loader with each of its reads going through `through`, which can look at the bytes or give others. */
export function readingThrough<T>(through: Reader, load: () => T): T {
  const outer = reader;
  reader = through;
  try {
    return load();
  } finally {
    reader = outer;
  }
}

/** A file's bytes, or undefined if there is no such file. Any other fault is an error that names it. */
export const readOptional = (path: string, options: FileOptions = {}): Buffer | undefined =>
  reader(path, () => readFromDisk(path, options));

function readFromDisk(path: string, { label = path, limit }: FileOptions): Buffer | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) {
      throw badInput(`${label} is ${stats.isDirectory() ? 'a folder' : 'not a plain file'}. Name a file.`);
    }
    if (limit && stats.size > limit.bytes) {
      throw badInput(`${label} has ${stats.size} bytes, over the limit of ${limit.name}. Make it smaller.`);
    }
    return readFileSync(path);
  } catch (error) {
    if (error instanceof MoaiError) throw error;
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw badInput(`${label} cannot be read (${messageOf(error)}). Check its permissions.`, error);
  }
}

export function readRequired(path: string, options: FileOptions = {}): Buffer {
  const bytes = readOptional(path, options);
  if (!bytes) throw badInput(`${options.label ?? path} does not exist. Check the path.`);
  return bytes;
}
