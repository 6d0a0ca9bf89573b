// The user's repository, and a SPEC's branch in it.
import { cannotDo } from '../errors.ts';
import { type GitPlace, git, tryGit } from './git.ts';

/** `cwd` is the top of its work tree. */
export interface Repository extends GitPlace {
  /** Where the project lies in it: empty, or a path that ends in a slash. */
  readonly prefix: string;
}

export async function openRepository(root: string, env: NodeJS.ProcessEnv): Promise<Repository> {
  const { ok, output, errors } = await tryGit(
    { cwd: root, env },
    'rev-parse',
    '--show-toplevel',
    '--show-prefix',
  );
  if (!ok) {
    throw cannotDo(
      `A SPEC runs in a clone, and ${root} is in no git repository that git will open (${errors.split('\n')[0]}). Run "git init" and commit the project.`,
    );
  }
  const [cwd = root, prefix = ''] = output.split('\n');
  return { cwd, env, prefix };
}

export async function commitAt(place: GitPlace, name: string): Promise<string | undefined> {
  const { ok, output } = await tryGit(place, 'rev-parse', '--verify', '--quiet', `${name}^{commit}`);
  return ok ? output.trim() : undefined;
}

export const tipOf = (place: GitPlace, branch: string) => commitAt(place, `refs/heads/${branch}`);

export const isAncestor = async (place: GitPlace, older: string, newer: string): Promise<boolean> =>
  (await tryGit(place, 'merge-base', '--is-ancestor', older, newer)).ok;

/** Git takes no commit without a name and an address. */
export async function identityOf(place: GitPlace): Promise<string[]> {
  const fallbacks = Object.entries({ 'user.name': 'moai', 'user.email': 'moai@localhost' });
  const settings = fallbacks.map(async ([key, fallback]) => {
    const { output } = await tryGit(place, 'config', key);
    return ['-c', `${key}=${output.trim() || fallback}`];
  });
  return (await Promise.all(settings)).flat();
}

export interface Change {
  readonly kind: 'added' | 'deleted' | 'modified';
  /** From the top of the repository. */
  readonly path: string;
  /** It now points to a commit of another repository, as a submodule does. */
  readonly isRepository?: boolean;
}

const kinds: Readonly<Record<string, Change['kind']>> = { A: 'added', D: 'deleted' };

/** Reads git's raw diff, made with `-z` and no renames: `:OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS`, then the path. */
export function parseChanges(raw: string): Change[] {
  const fields = raw.split('\0');
  return fields.flatMap((path, at) => {
    if (at % 2 === 0) return [];
    const [, mode, , , status = ''] = fields[at - 1]?.split(' ') ?? [];
    return { path, kind: kinds[status] ?? 'modified', isRepository: mode === '160000' };
  });
}

/** A `.gitmodules` could otherwise tell git to leave a submodule out. */
export const changesBetween = async (place: GitPlace, from: string, to: string): Promise<Change[]> =>
  parseChanges(await git(place, 'diff-tree', '-r', '-z', '--ignore-submodules=none', from, to));

export const plainFetch = [
  '--no-tags',
  '--no-recurse-submodules',
  '--no-write-fetch-head',
  '--no-auto-gc',
  '--quiet',
];

/** Takes in a bundle's HEAD as the branch. */
export async function receiveBundle(place: GitPlace, bundle: string, branch: string): Promise<string> {
  const incoming = `refs/moai/incoming/${branch}`;
  await git(place, '-c', 'fetch.fsckObjects=true', 'fetch', ...plainFetch, bundle, `+HEAD:${incoming}`);
  const head = await git(place, 'rev-parse', incoming);
  await moveBranch(place, branch, head);
  await git(place, 'update-ref', '-d', incoming);
  return head;
}

/** Commits that this takes off the branch stay under `refs/moai/kept/`. */
export async function moveBranch(place: GitPlace, branch: string, head: string): Promise<void> {
  const old = await tipOf(place, branch);
  if (old && !(await isAncestor(place, old, head)))
    await git(place, 'update-ref', `refs/moai/kept/${old}`, old);
  // Unlike update-ref, this refuses to move a branch that a person has checked out.
  if (old !== head) await git(place, 'branch', '--force', '--no-track', branch, head);
}
