// moai's own clone of a site. It is bare, so nothing in the site is ever checked out, filtered or run.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cannotDo } from '../errors.ts';
import type { Project } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { hashOf } from '../text/hash.ts';
import { type GitPlace, git, tryGit } from '../workspace/git.ts';
import type { Placed } from './folder-layout.ts';

/** The branch as it was last seen on the remote. */
export const seenRef = 'refs/heads/seen';

export function cloneOf({ root, env }: Project, remote: string, branch: string): GitPlace {
  const cwd = join(root, paths.state, 'sites', `${hashOf(remote, branch).slice(0, 16)}.git`);
  return { cwd, env, bare: true };
}

export async function createClone(clone: GitPlace): Promise<void> {
  mkdirSync(clone.cwd, { recursive: true });
  // It does no harm to a clone that is whole, and finishes one that a crash left half made.
  await git(clone, 'init', '--quiet', '--bare', '--template=');
}

export async function lastSeen(clone: GitPlace): Promise<string | undefined> {
  if (!existsSync(clone.cwd)) return undefined;
  const { ok, output } = await tryGit(clone, 'rev-parse', '--quiet', '--verify', `${seenRef}^{commit}`);
  return ok ? output.trim() : undefined;
}

export const holds = async (clone: GitPlace, tip: string, commit: string): Promise<boolean> =>
  (await git(clone, 'rev-list', '--max-count=1', commit, `^${tip}`)) === '';

/** A file's bytes in a commit. For a link or a folder, the line that lists it. */
export async function fileAt(clone: GitPlace, commit: string, path: string): Promise<Buffer | undefined> {
  const entry = await git(clone, 'ls-tree', commit, '--', path);
  const blob = /^100\d+ blob (\w+)/.exec(entry)?.[1];
  if (!blob) return entry ? Buffer.from(entry) : undefined;
  const unpacked = join(clone.cwd, await git(clone, 'unpack-file', blob));
  try {
    return readFileSync(unpacked);
  } finally {
    rmSync(unpacked, { force: true });
  }
}

/** The user's own name and address, where git knows them. */
export async function authorOf({ root, env }: Project): Promise<string[]> {
  const presets = { 'user.name': 'moai', 'user.email': 'moai@localhost' };
  const settings = Object.entries(presets).map(async ([key, preset]) => {
    const { output } = await tryGit({ cwd: root, env }, 'config', '--get', key);
    return ['-c', `${key}=${output.trim() || preset}`];
  });
  return (await Promise.all(settings)).flat();
}

/** A commit on top of `tip` that changes these files and no other. */
export async function commitOn(
  clone: GitPlace,
  tip: string,
  files: readonly Placed[],
  { author, message }: { readonly author: readonly string[]; readonly message: string },
): Promise<string> {
  const scratch = mkdtempSync(join(clone.cwd, 'build-'));
  const place = { ...clone, index: join(scratch, 'index') };
  try {
    await git(place, 'read-tree', tip);
    for (const { path, bytes } of files) {
      const file = join(scratch, randomUUID());
      writeFileSync(file, bytes);
      const blob = await git(place, 'hash-object', '-w', '--no-filters', file);
      const added = await tryGit(place, 'update-index', '--add', '--cacheinfo', '100644', blob, path);
      if (!added.ok) throw cannotDo(`${path} cannot be added to the site (${added.errors}). Rename it.`);
    }
    const tree = await git(place, 'write-tree');
    return await git(place, ...author, 'commit-tree', '--no-gpg-sign', '-p', tip, '-m', message, tree);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
