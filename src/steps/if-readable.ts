import { MoaiError } from '../errors.ts';

/** Undefined where a project's file is missing, broken or not accepted. The step that needs the file says why. */
export function ifReadable<T>(load: () => T): T | undefined {
  try {
    return load();
  } catch (error) {
    if (error instanceof MoaiError) return undefined;
    throw error;
  }
}
