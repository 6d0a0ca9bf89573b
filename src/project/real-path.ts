import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';

/** As many as the kernel follows. */
const mostLinks = 40;

// A thrown error costs many times what a look does, and most paths in a long command do not exist yet.
const existingPath = (path: string) => (existsSync(path) ? realpathSync.native(path) : undefined);
const linkTarget = (path: string) =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;

function attempt(read: (path: string) => string | undefined, path: string): string | undefined {
  try {
    return read(path);
  } catch {
    return undefined;
  }
}

/** Where an absolute path leads, through links, even if its last parts or a link's target do not exist yet. */
export function realPath(path: string): string {
  let links = 0;
  const follow = (route: string): string => {
    const real = attempt(existingPath, route);
    if (real || route === dirname(route)) return real ?? route;
    const folder = follow(dirname(route));
    const place = join(folder, basename(route));
    const target = attempt(linkTarget, place);
    if (target === undefined || ++links > mostLinks) return place;
    return follow(isAbsolute(target) ? target : `${folder}/${target}`);
  };
  return follow(path);
}
