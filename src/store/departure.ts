// A file beside the place of a file store, which says that the project is kept in a database.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export const departureMark = (path: string): string => `${path}.moved`;

/** Whether a file store made here would stand in for the project's real one. */
export const hasDeparted = (path: string): boolean => !existsSync(path) && existsSync(departureMark(path));

export function markDeparture(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(departureMark(path), '', { flag: 'wx' });
  } catch {
    // It is there already, or the folder is read-only and can take no new store either.
  }
}
