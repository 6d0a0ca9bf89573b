// A SPEC's own clone. Once an agent has been in it, git runs there only inside the sandbox.

import { lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cannotDo } from '../errors.ts';
import { shellWord } from '../text/shell-word.ts';
import { git, withoutGitPlace, withoutHooks } from './git.ts';
import { pushBranch, remoteOf } from './remote.ts';
import { commitAt, identityOf, type Repository, receiveBundle } from './repository.ts';
import { type Confinement, runConfined } from './run-confined.ts';

export interface Clone {
  readonly repository: Repository;
  readonly folder: string;
  readonly branch: string;
  /** The user's commit that it began from. */
  readonly base: string;
  /** Whether its branch goes to the remote too, for other machines. */
  readonly isShared?: boolean;
  /** Made when it is needed, since it depends on what is in the folder. */
  readonly confinement: () => Confinement;
}

export interface CloneState {
  readonly head: string;
  /** Names all the files as they are now, committed or not. */
  readonly tree: string;
  readonly uncommitted: readonly string[];
}

export const removeFolder = (folder: string): void =>
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

/** The folder appears whole or not at all. Git ignores the `unseen` paths in it. */
export async function makeClone(clone: Clone, commit: string, unseen: readonly string[]): Promise<void> {
  const { repository, folder, branch } = clone;
  const cwd = `${folder}.new`;
  const place = { cwd, env: repository.env };
  removeFolder(cwd);
  mkdirSync(dirname(cwd), { recursive: true });
  // The sandbox hides the keys that would sign a commit.
  const settings = [...(await identityOf(repository)), '-c', 'commit.gpgSign=false'];
  const flags = ['--quiet', '--no-hardlinks', '--no-checkout', '--no-tags', '--template=', '--origin=origin'];
  await git(repository, 'clone', ...flags, ...settings, '--', repository.cwd, cwd);
  await git(place, 'checkout', '--quiet', '-B', branch, commit);
  await git(place, 'remote', 'remove', 'origin');
  for (const name of ['.git/info', '.git/hooks', `${repository.prefix}.moai`])
    mkdirSync(join(cwd, name), { recursive: true });
  const patterns = unseen.map(path => `/${path.replace(/[\\*?[]/g, '\\$&')}\n`);
  writeFileSync(join(cwd, '.git/info/exclude'), patterns.join(''));
  renameSync(cwd, folder);
}

const gitMs = 10 * 60_000;
const answerMark = 'moai-answer:';

/** Runs a script at the top of the clone, and returns the lines that it prints once it has said `answer`. */
async function inClone(clone: Clone, lines: readonly string[]): Promise<string[]> {
  const script = [
    'set -e',
    `git() { command git ${withoutHooks.join(' ')} -c core.quotePath=false -c core.safecrlf=false -c gc.auto=0 "$@"; }`,
    `answer() { echo ${answerMark}; exec 2>/dev/null; }`,
    // Without its own .git, git would find the user's repository above it.
    'export GIT_DIR="$PWD/.git" GIT_WORK_TREE="$PWD"',
    ...lines,
  ];
  const confinement = clone.confinement();
  const run = { ...confinement, env: withoutGitPlace(confinement.env), cwd: clone.folder, timeoutMs: gitMs };
  const { code, output } = await runConfined(script.join('\n'), run);
  if (code !== 0) throw cannotDo(`git failed in ${clone.folder}: ${output.trim().slice(-1000)}`);
  return output.split(`${answerMark}\n`)[1]?.split('\n').filter(Boolean) ?? [];
}

/** Brings the clone's commits to the branch in the user's repository, and says what is not committed. */
export async function saveClone(clone: Clone): Promise<CloneState> {
  const { repository, folder, branch, base } = clone;
  const bundle = '.git/moai.bundle';
  const [head = '', tree = '', ...uncommitted] = await inClone(clone, [
    `rm -f ${bundle} ${bundle}.lock .git/moai-index .git/moai-index.lock`,
    `[ -z "$(git rev-list -1 HEAD ^${base})" ] || git bundle create --quiet ${bundle} HEAD ^${base}`,
    'cp -p .git/index .git/moai-index',
    'export GIT_INDEX_FILE="$GIT_DIR/moai-index"',
    'git add --all',
    'tree=$(git write-tree)',
    'answer',
    'git rev-parse HEAD "$tree"',
    'git diff-tree -r --name-only HEAD "$tree"',
  ]);
  const file = join(folder, bundle);
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return { head: base, tree, uncommitted };
  if ((await receiveBundle(repository, file, branch)) !== head)
    throw cannotDo(`${folder} changed while its commits were being saved. Stop what is working in it.`);
  if (clone.isShared) await pushBranch(repository, await remoteOf(repository), branch, head);
  return { head, tree, uncommitted };
}

export async function commitAll(clone: Clone, subject: string): Promise<void> {
  await inClone(clone, ['git add --all', `git commit --quiet --allow-empty -m ${shellWord(subject)}`]);
}

/** Replaces one file of the clone with a copy of `from`, and commits it alone. */
export async function commitFile(
  clone: Clone,
  { from, to, subject }: Readonly<Record<'from' | 'to' | 'subject', string>>,
): Promise<void> {
  const file = shellWord(`./${to}`);
  await inClone(clone, [
    `rm -f ${file}`,
    `cp ${shellWord(from)} ${file}`,
    `git commit --quiet -m ${shellWord(subject)} -- ${file}`,
  ]);
}

/** Makes a folder of the clone hold these files, and commits that folder alone. The file `kept` stays as it is. */
export async function commitFolder(
  clone: Clone,
  { from, to, kept, subject }: Readonly<Record<'from' | 'to' | 'kept' | 'subject', string>>,
): Promise<void> {
  const folder = shellWord(`./${to}`);
  await inClone(clone, [
    `mkdir -p ${folder}`,
    `find ${folder} -type f ! -name ${shellWord(kept)} -exec rm -f {} +`,
    `cp -R ${shellWord(from)}/. ${folder}`,
    `git add --all --force -- ${folder}`,
    `git diff --cached --quiet -- ${folder} || git commit --quiet -m ${shellWord(subject)} -- ${folder}`,
  ]);
}

/** Whether the clone has uncommitted files, or a branch or a stash that the user's repository lacks. */
export async function holdsUnsaved(clone: Clone): Promise<boolean> {
  const [changed, ...tips] = await inClone(clone, [
    'answer',
    'git status --porcelain --untracked-files=normal | wc -l',
    'git rev-parse HEAD --all',
  ]);
  const known = await Promise.all(tips.map(tip => /^[\da-f]+$/.test(tip) && commitAt(clone.repository, tip)));
  return Number(changed) !== 0 || !known.every(Boolean);
}
