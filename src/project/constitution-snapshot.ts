// The constitution as it is on disk, in the form in which it is compared, shown and accepted.

import { readdirSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { ifReadable } from '../errors.ts';
import { defaultTier, parseTier, tiers } from '../policy/tiers.ts';
import { comparable } from '../text/comparable.ts';
import { readOptional } from '../text/read-file.ts';
import { constitutionPaths, namedPaths, settingsFiles } from './constitution-files.ts';
import { gateSettings, onlyRestricts } from './constitution-settings.ts';
import { paths } from './paths.ts';
import { writtenTier } from './read-tier.ts';

/** Contents by path. A missing file has no entry. */
export type Snapshot = ReadonlyMap<string, Buffer>;

/** What editors and file managers leave beside a file. */
export const isLitter = (name: string): boolean => /^\.DS_Store$|^\.#|^\..*\.sw.$|~$|\.tmp$/.test(name);

/** What counts of a file. A file that cannot be read counts as missing. */
export function contentOf(root: string, path: string): Buffer | undefined {
  if (path === paths.workflow) return Buffer.from(`${writtenTier(root).requested}\n`);
  if (settingsFiles.includes(path)) return Buffer.from(gateSettings(resolve(root, path)));
  const bytes = ifReadable(() => readOptional(resolve(root, path)));
  return bytes && comparable(bytes);
}

function filesAt(root: string, path: string, above: readonly string[] = []): string[] {
  try {
    const full = resolve(root, path);
    if (!statSync(full, { throwIfNoEntry: false })?.isDirectory()) return [path];
    const real = realpathSync(full);
    if (above.includes(real)) return [];
    return readdirSync(full)
      .filter(name => !isLitter(name))
      .flatMap(name => filesAt(root, `${path}/${name}`, [...above, real]));
  } catch {
    // What cannot be listed counts as missing, and so as changed.
    return [path];
  }
}

/** `also` names files that were part of the constitution, and may no longer be. */
export function takeSnapshot(root: string, also: Iterable<string> = []): Snapshot {
  // Where letter case makes no difference, a folder may spell a file otherwise than the configuration does.
  const named = namedPaths(root);
  const listed = [...constitutionPaths(root, named), ...named];
  const files = new Set([...listed.flatMap(path => filesAt(root, path)), ...also]);
  return new Map(
    [...files].sort().flatMap(path => {
      const content = contentOf(root, path);
      return content ? [[path, content] as const] : [];
    }),
  );
}

export const isSame = (a: Buffer | undefined, b: Buffer | undefined): boolean =>
  a && b ? a.equals(b) : a === b;

const rankOf = (content: Buffer) => tiers.indexOf(parseTier(content.toString()) ?? defaultTier);

/** Whether going from one content to another takes a person. A lower tier or a new deny rule does not. */
export function needsAccepting(path: string, before: Buffer | undefined, after: Buffer | undefined): boolean {
  if (isSame(before, after)) return false;
  if (!before || !after) return true;
  if (path === paths.workflow) return rankOf(after) > rankOf(before);
  return !(settingsFiles.includes(path) && onlyRestricts(before.toString(), after.toString()));
}
