import { isAbsolute, relative, sep } from 'node:path';

/** Whether a path is a folder, or lies below it. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** A path as it is shown and stored: from the root if it is in the project, so that the project can move. */
export const shownPath = (root: string, path: string): string =>
  isInside(root, path) ? relative(root, path).split(sep).join('/') : path;
