import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';

const located = (root: string, path: string) => resolve(root, path.replace(/^~(?=\/|$)/, homedir));

/** A path as it is typed, or as a terminal pastes a dropped file: in quotes, or with backslashes. */
export function pathTyped(root: string, typed: string): string {
  const path = typed.trim();
  if (existsSync(located(root, path))) return located(root, path);
  return located(root, /^(['"])(.*)\1$/.exec(path)?.[2] ?? path.replace(/\\(.)/g, '$1'));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).map(
      entry => entry.name + (entry.isDirectory() ? '/' : ''),
    );
  } catch {
    // A folder that cannot be listed has nothing to offer. Submitting the path says why.
    return [];
  }
}

/** Completes a path for as far as its candidates agree. */
export function completePath(root: string, typed: string): { text: string; candidates: string[] } {
  const folder = typed.slice(0, typed.lastIndexOf('/') + 1);
  const begun = typed.slice(folder.length);
  const candidates = namesIn(located(root, folder))
    .filter(name => name.startsWith(begun) && (begun !== '' || !name.startsWith('.')))
    .sort();
  const [first, last] = [[...(candidates[0] ?? begun)], [...(candidates.at(-1) ?? begun)]];
  const parting = first.findIndex((character, at) => character !== last[at]);
  return { text: folder + (parting < 0 ? first : first.slice(0, parting)).join(''), candidates };
}
