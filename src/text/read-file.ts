import { readFileSync, statSync } from 'node:fs';
import { badInput, codeOf, MoaiError, messageOf } from '../errors.ts';

export interface FileOptions {
  /** The file as messages name it. */
  readonly label?: string;
  readonly limit?: { readonly bytes: number; readonly name: string };
}

/** A file's bytes, or undefined if there is no such file. Any other fault is an error that names it. */
export function readOptional(path: string, { label = path, limit }: FileOptions = {}): Buffer | undefined {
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
