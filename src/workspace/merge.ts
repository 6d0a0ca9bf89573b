// Merges a branch into what the user has checked out, or leaves everything as it was.
import { lstatSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cannotDo } from '../errors.ts';
import { git, gitList, tryGit } from './git.ts';
import { changesBetween, commitAt, identityOf, type Repository } from './repository.ts';
import { withSubmodulesUnread } from './submodules.ts';

export interface Merge {
  readonly branch: string;
  readonly head: string;
  /** Where the branch parts from what is checked out. */
  readonly fork: string;
  readonly message: string;
  /** Paths whose changes are left out. */
  readonly withheld: readonly string[];
  /** The user's files that the branch's own may take the place of. */
  readonly replaceable: (path: string) => boolean;
}

const listed = (paths: readonly string[]) =>
  paths.slice(0, 10).join(', ') + (paths.length > 10 ? ` and ${paths.length - 10} more` : '');

const differing = (repository: Repository, ...flags: string[]) =>
  gitList(repository, 'diff', '-z', '--name-only', '--no-renames', '--ignore-submodules=dirty', ...flags);

/** A commit on top of the branch that takes back its changes to the withheld paths. */
async function withoutWithheld(repository: Repository, { head, fork, withheld }: Merge, identity: string[]) {
  if (withheld.length === 0) return head;
  const scratch = mkdtempSync(join(tmpdir(), 'moai-merge-'));
  const place = { ...repository, index: join(scratch, 'index') };
  try {
    await git(place, 'read-tree', head);
    await git(place, 'reset', '--quiet', fork, '--', ...withheld);
    const tree = await git(place, 'write-tree');
    const message = `Leave out the changes to the constitution\n\n${withheld.join('\n')}`;
    return await git(place, ...identity, 'commit-tree', '-p', head, '-m', message, tree);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The user's uncommitted files that the merge will replace. Any other that is in its way is refused. */
async function filesToReplace(repository: Repository, merge: Merge, commit: string) {
  const staged = await differing(repository, '--cached');
  const edited = await differing(repository);
  const tracked = new Set(await gitList(repository, 'ls-files', '-z'));
  // Git itself would write over an ignored file, such as .env, without a word.
  const untracked = (await changesBetween(repository, merge.fork, commit))
    .filter(({ path, kind }) => kind === 'added' && !tracked.has(path))
    .map(({ path }) => path)
    .filter(path => isFileAt(join(repository.cwd, path)));
  const loose = [...edited, ...untracked];
  const isReplaceable = (path: string) => merge.replaceable(path) && isFileAt(join(repository.cwd, path));
  const dirty = [...new Set([...staged, ...loose.filter(path => !isReplaceable(path))])];
  if (dirty.length === 0) return { edited, loose };
  throw cannotDo(
    `Nothing was merged, since the working tree has uncommitted changes: ${listed(dirty)}. Commit them or move them away, then merge again.`,
  );
}

function isFileAt(path: string): boolean {
  try {
    return !lstatSync(path).isDirectory();
  } catch {
    // It is missing, or a file stands where the branch has a folder.
    return false;
  }
}

/** Returns the commit that is checked out afterwards. */
export async function mergeBranch(into: Repository, merge: Merge): Promise<string> {
  const repository = await withSubmodulesUnread(into, merge.head);
  if (await commitAt(repository, 'MERGE_HEAD'))
    throw cannotDo(
      'Nothing was merged, since another merge is under way. Finish it, or run "git merge --abort".',
    );
  const identity = await identityOf(repository);
  const commit = await withoutWithheld(repository, merge, identity);
  const { edited, loose } = await filesToReplace(repository, merge, commit);
  const setAside = loose
    .map(path => join(repository.cwd, path))
    .map(file => [file, readFileSync(file)] as const);
  try {
    for (const [file] of setAside) rmSync(file);
    if (edited.length > 0) await git(repository, 'checkout', '--quiet', '--', ...edited);
    const flags = ['--no-ff', '--commit', '--no-squash', '--no-edit', '--no-autostash', '-m', merge.message];
    const { ok, output, errors } = await tryGit(repository, ...identity, 'merge', ...flags, commit);
    if (!ok) await settleOrUndo(repository, merge, identity, errors || output);
  } catch (error) {
    for (const [file, bytes] of setAside) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, bytes);
    }
    throw error;
  }
  return git(repository, 'rev-parse', 'HEAD');
}

/** A conflict in a replaceable file goes the branch's way. Any other undoes the merge. */
async function settleOrUndo(repository: Repository, merge: Merge, identity: string[], said: string) {
  const unmerged = await differing(repository, '--diff-filter=U');
  const conflicts = unmerged.filter(path => !merge.replaceable(path));
  if (unmerged.length > 0 && conflicts.length === 0) {
    await tryGit(repository, 'checkout', '--quiet', merge.head, '--', ...unmerged);
    if ((await tryGit(repository, ...identity, 'commit', '--quiet', '-m', merge.message)).ok) return;
  }
  if (await commitAt(repository, 'MERGE_HEAD')) await git(repository, 'merge', '--abort');
  if (conflicts.length === 0) throw cannotDo(`Nothing was merged. Git says: ${said.trim()}`);
  throw cannotDo(
    `Nothing was merged, since ${merge.branch} conflicts with your work in ${listed(conflicts)}. Switch to that branch, merge your own into it and settle the conflict, then switch back and merge again.`,
  );
}
