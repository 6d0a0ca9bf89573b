import { createHash, type Hash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { homeOf } from '../claude/settings-file.ts';
import { repositoryOf } from '../claude/settings-places.ts';
import { paths } from '../project/paths.ts';
import { realPath } from '../project/real-path.ts';
import { isInside } from '../project/shown-path.ts';
import type { HookSetting } from './hook-setting.ts';
import { withBareGit } from './repository.ts';

export interface TreeState {
  /** Tracked and untracked files, by content. Staging or committing them changes nothing. */
  readonly files: string;
  /** What git ignores, such as installed packages, by the time of its last change. */
  readonly ignored: string;
}

/** A larger file is known by its time of change. */
const readLimit = 1024 * 1024;

/** The folder that holds all that a command in `cwd` is taken to depend on. */
function treeTop({ root, env }: HookSetting, cwd: string): string {
  const top = repositoryOf(cwd);
  const isScratch = top && isInside(top, root) && isInside(join(root, paths.work), cwd);
  return !top || isScratch || top === realPath(homeOf(env)) ? cwd : top;
}

function addPath(hash: Hash, path: string, skipped: readonly string[], byContent: boolean): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats || skipped.includes(path)) return;
  if (stats.isDirectory()) {
    const names = readdirSync(path).filter(name => name !== '.git');
    for (const name of names.sort()) addPath(hash, join(path, name), skipped, byContent);
    return;
  }
  hash.update(`\0${path}\0${stats.mode} ${stats.size}\0`);
  if (stats.isSymbolicLink()) hash.update(readlinkSync(path));
  else if (byContent && stats.isFile() && stats.size <= readLimit) hash.update(readFileSync(path));
  else hash.update(`${stats.ino} ${stats.ctimeMs}`);
}

/** Undefined if it cannot be read, and then nothing may be taken as unchanged. */
export function treeState(setting: HookSetting, cwd: string): Promise<TreeState | undefined> {
  const top = treeTop(setting, cwd);
  const own = [paths.state, paths.work].map(name => join(setting.root, name));
  const skipped = own.filter(folder => !isInside(folder, top));
  const digest = (listing: string, byContent: boolean) => {
    const hash = createHash('sha256');
    const listed = [...new Set(listing.split('\0'))].filter(Boolean).map(name => resolve(top, name));
    for (const path of listed.sort()) {
      if (!skipped.some(folder => isInside(folder, path))) addPath(hash, path, skipped, byContent);
    }
    return hash.digest('hex');
  };
  return withBareGit(top, setting.env, async git => {
    const list = (...flags: string[]) => git('ls-files', '-z', '--others', '--exclude-standard', ...flags);
    const [files, ignored] = await Promise.all([list('--cached'), list('--ignored', '--directory')]);
    return { files: digest(files, true), ignored: digest(ignored, false) };
  }).catch(() => undefined);
}
