// What the guard reads of the disk. A view serves one call, and looks at each place once however often it is named.
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mainCheckoutOf, repositoryOf } from '../claude/settings-places.ts';
import type { DiskView } from '../policy/call.ts';
import { below } from '../policy/locate.ts';
import { realPath } from '../project/real-path.ts';

/** A place that cannot be read gives `nothing`: the agent's shell would find nothing there either. */
function remembering<T>(read: (path: string) => T, nothing: T): (path: string) => T {
  const seen = new Map<string, T>();
  return path => {
    if (!seen.has(path)) {
      try {
        seen.set(path, read(path));
      } catch {
        seen.set(path, nothing);
      }
    }
    return seen.get(path) ?? nothing;
  };
}

const statsOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

export function viewDisk(): DiskView {
  const realIfThere = remembering(path => statsOf(path) && realPath(path), undefined);
  const packedRefs = remembering(git => readFileSync(join(git, 'packed-refs'), 'utf8'), '');
  const isFile = remembering(path => statsOf(path)?.isFile() === true, false);
  const gitFolderOf = remembering(folder => {
    const top = repositoryOf(folder);
    return top && join(mainCheckoutOf(top) ?? top, '.git');
  }, undefined);

  /** From the top down, since nothing below the first missing name can be a link. */
  function follow(path: string): { real: string; exists: boolean } {
    let real = '/';
    const names = path.split('/').filter(Boolean);
    for (const [at, name] of names.entries()) {
      const next = realIfThere(below(real, name));
      if (next === undefined) return { real: below(real, names.slice(at).join('/')), exists: false };
      real = next;
    }
    return { real, exists: true };
  }
  const folderAt = remembering(follow, undefined);

  return {
    entries: remembering<readonly string[]>(folder => (statsOf(folder) ? readdirSync(folder) : []), []),

    realPath(path) {
      const cut = path.lastIndexOf('/');
      const folder = path.startsWith('/') && folderAt(path.slice(0, cut));
      if (!folder) return path;
      const place = below(folder.real, path.slice(cut + 1));
      return (folder.exists && realIfThere(place)) || place;
    },

    hasBranch(folder, name) {
      const git = gitFolderOf(folder);
      if (!git || !/^\w[\w-]*([./]\w[\w-]*)*$/.test(name) || name.endsWith('.lock')) return false;
      return isFile(join(git, 'refs/heads', name)) || packedRefs(git).includes(` refs/heads/${name}\n`);
    },
  };
}
