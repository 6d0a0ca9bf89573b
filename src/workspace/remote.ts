// Between machines, a SPEC's branch travels through the repository's remote.
import { cannotDo } from '../errors.ts';
import { type GitPlace, git } from './git.ts';
import { commitAt, isAncestor, moveBranch, plainFetch, tipOf } from './repository.ts';

/** Where the branch stood when moai last pushed or fetched it here. A person's own fetch does not move it. */
const lastSeen = (branch: string) => `refs/moai/remote/${branch}`;

/** Nobody is there to type a password. */
const unprompted = (place: GitPlace): GitPlace => ({
  ...place,
  env: { ...place.env, GIT_TERMINAL_PROMPT: '0' },
});

/** `origin`, or the only one. */
export async function remoteOf(place: GitPlace): Promise<string> {
  const names = (await git(place, 'remote')).split('\n').filter(Boolean);
  const name = names.length === 1 ? names[0] : names.find(each => each === 'origin');
  if (name) return name;
  throw cannotDo(
    `With a shared store a SPEC's branch travels through the git remote, and ${place.cwd} has no remote "origin". Run "git remote add origin URL".`,
  );
}

export const isOnRemote = async (place: GitPlace, remote: string, branch: string): Promise<boolean> =>
  (await git(unprompted(place), 'ls-remote', '--', remote, `refs/heads/${branch}`)) !== '';

/** Refused if another machine has moved the branch since, so a runner that wakes from a stall overwrites nothing. */
export async function pushBranch(
  place: GitPlace,
  remote: string,
  branch: string,
  commit: string,
): Promise<void> {
  const seen = await commitAt(place, lastSeen(branch));
  if (seen === commit) return;
  const ref = `refs/heads/${branch}`;
  const flags = [
    '--quiet',
    '--no-follow-tags',
    '--no-recurse-submodules',
    `--force-with-lease=${ref}:${seen ?? ''}`,
  ];
  await git(unprompted(place), 'push', ...flags, '--', remote, `${commit}:${ref}`);
  await git(place, 'update-ref', lastSeen(branch), commit);
}

/** Brings the branch here. One that already has all of the remote's commits, and perhaps a person's own, stays. */
export async function fetchBranch(place: GitPlace, remote: string, branch: string): Promise<void> {
  if (!(await isOnRemote(place, remote, branch)))
    return void (await git(place, 'update-ref', '-d', lastSeen(branch)));
  await git(
    unprompted(place),
    'fetch',
    ...plainFetch,
    '--',
    remote,
    `+refs/heads/${branch}:${lastSeen(branch)}`,
  );
  const [head, own] = await Promise.all([git(place, 'rev-parse', lastSeen(branch)), tipOf(place, branch)]);
  if (!own || !(await isAncestor(place, head, own))) await moveBranch(place, branch, head);
}
