// A SPEC's result is a branch. The operator reads it, and merges it.

import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { badInput, cannotDo } from '../errors.ts';
import type { Exhibit } from '../pipeline/ask.ts';
import type { Item } from '../pipeline/item.ts';
import { specHash } from '../pipeline/spec-document.ts';
import { progressFile } from '../pipeline/spec-files.ts';
import { afterRunEvent } from '../pipeline/spec-run-events.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { namesOnDisk, readSpecFolder } from '../project/spec-folder.ts';
import { removeClone } from '../steps/spec/run-clean-up.ts';
import { specFolderOf } from '../steps/spec/run-clone.ts';
import { withheldAmong } from '../steps/spec/sync-withheld.ts';
import { moveItem } from '../store/items.ts';
import { specNamed } from '../store/specs.ts';
import { git, tryGit } from '../workspace/git.ts';
import { mergeBranch } from '../workspace/merge.ts';
import { fetchBranch, remoteOf } from '../workspace/remote.ts';
import { changesBetween, isAncestor, openRepository, tipOf } from '../workspace/repository.ts';
import type { Target } from './decide.ts';
import { diffSections } from './spec-result-sections.ts';

/** A command line has a limit. */
const pathsAtOnce = 500;

async function resultOf({ store, root, env }: Project, id: number) {
  const item = await specNamed(store, id);
  if (!item?.spec) throw badInput(`No SPEC ${id}. Run "moai list --type spec" to see the ids.`);
  const { run, id: specId } = item.spec;
  if (!run) return { item, specId };
  const repository = await openRepository(root, env);
  if (store.machine && !run.merged) await fetchBranch(repository, await remoteOf(repository), run.branch);
  const head = await tipOf(repository, run.branch);
  if (!head) return { item, specId };
  const isMerged = await isAncestor(repository, head, 'HEAD');
  // A person who settles a conflict brings their own commits into the branch. They are no part of the result.
  const fork =
    (!isMerged && (await tryGit(repository, 'merge-base', 'HEAD', head)).output.trim()) || run.base;
  const changes = await changesBetween(repository, fork, head);
  return { item, specId, branch: { name: run.branch, repository, head, fork, changes, isMerged } };
}

/** The branch's diff, with what could weaken its checks first. Empty until the branch has a commit. */
export async function specDiff(project: Project, id: number): Promise<Exhibit[]> {
  const { item, specId, branch } = await resultOf(project, id);
  if (!branch) return [];
  const { repository, fork, head, changes } = branch;
  const sections = diffSections(changes, {
    withheld: withheldAmong(project.root, repository, changes),
    prefix: repository.prefix,
    specFolder: specFolderOf(specId),
    commands: Object.values(item.kickoff?.commands ?? {}).flat(),
  });
  // Plumbing, so that no setting of the user's and no diff program changes what is shown.
  const diffOf = (paths: readonly string[]) =>
    git(repository, 'diff-tree', '-r', '-p', '-M', fork, head, '--', ...paths);
  const exhibits: Exhibit[] = [];
  for (const { heading, paths } of sections) {
    const parts: string[] = [];
    for (let at = 0; at < paths.length; at += pathsAtOnce)
      parts.push(await diffOf(paths.slice(at, at + pathsAtOnce)));
    exhibits.push({ heading, format: 'diff', text: `${parts.join('\n')}\n` });
  }
  return exhibits;
}

type Branch = NonNullable<Awaited<ReturnType<typeof resultOf>>['branch']>;

/** The SPEC's own files, where the branch holds all that they say. The planner leaves them uncommitted. */
async function supersededFiles(
  { root, store }: Project,
  item: Item,
  specId: string,
  { repository, head }: Branch,
) {
  const folder = join(root, specFolderOf(specId));
  const fromTop = (name: string) => `${repository.prefix}${specFolderOf(specId)}/${name}`;
  const files = readSpecFolder(root, folder);
  // The folder of a SPEC that another machine repaired holds an earlier version, which the store keeps.
  const isApproved = [item.kickoff?.content, store.machine && item.source.content].includes(specHash(files));
  const names = [...namesOnDisk(root, folder)].flatMap(([name, onDisk]) =>
    isApproved && name in files ? onDisk : [],
  );
  const progress = join(folder, progressFile);
  if (lstatSync(progress, { throwIfNoEntry: false })?.isFile()) {
    const { output } = await tryGit(repository, 'cat-file', 'blob', `${head}:${fromTop(progressFile)}`);
    if (output.includes(readFileSync(progress, 'utf8').trim())) names.push(progressFile);
  }
  return new Set(names.map(fromTop));
}

export interface Merged {
  readonly item: Item;
  /** What was done, and what was left, in sentences. */
  readonly text: string;
}

/** Merges a finished SPEC into the branch that is checked out, or changes nothing and says why. */
export async function mergeSpec(project: Project, { id, turn }: Target): Promise<Merged> {
  const { item, specId, branch } = await resultOf(project, id);
  if (item.stage !== 'done' || (turn !== undefined && turn !== item.turn))
    throw badInput(
      `Cannot merge item ${id}: it is ${item.stage}, and only a SPEC that is done is merged. Run "moai show ${id}".`,
    );
  const { merged, branch: name, checked } = item.spec?.run ?? {};
  if (merged) throw badInput(`${specId} is merged already, at ${merged.slice(0, 7)}.`);
  if (!branch)
    throw cannotDo(`The branch ${name} is gone. Run "git branch ${name} ${checked}" to bring it back.`);

  const { repository, head, fork, changes, isMerged } = branch;
  const into = await git(repository, 'branch', '--show-current');
  if (into === '' || into === name)
    throw cannotDo(`Nothing was merged. Switch to the branch that ${name} should go into, then merge again.`);
  const withheld = isMerged ? [] : withheldAmong(project.root, repository, changes).map(({ path }) => path);
  const superseded = await supersededFiles(project, item, specId, branch);
  const merge = {
    branch: branch.name,
    head,
    fork,
    withheld,
    message: `Merge ${specId}`,
    replaceable: (path: string) => superseded.has(path),
  };
  const commit = isMerged ? await git(repository, 'rev-parse', 'HEAD') : await mergeBranch(repository, merge);
  const moved = await moveItem(project.store, id, stampOf(project), now =>
    afterRunEvent(now, { is: 'merged', commit }),
  );
  const said = [
    `Merged ${name} into ${into}.`,
    withheld.length > 0 &&
      `Its changes to ${withheld.join(', ')} are left out. Run "moai inbox" to see any that are proposed.`,
    await removeClone(project, moved),
  ];
  return { item: moved, text: said.filter(Boolean).join(' ') };
}
