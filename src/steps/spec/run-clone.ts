// Gives a SPEC its clone, with the approved files in it and the setup done.

import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { withWorkFolder } from '../../agents/work-folder.ts';
import { standIns } from '../../claude/shell-setup.ts';
import { cannotDo, MoaiError } from '../../errors.ts';
import { progressFile } from '../../pipeline/spec-files.ts';
import type { FailedCheck, SpecRun } from '../../pipeline/spec-run.ts';
import type { RunEvent } from '../../pipeline/spec-run-events.ts';
import { controls } from '../../project/bounds.ts';
import { confinementOf } from '../../project/confinement.ts';
import { constitutionPaths } from '../../project/constitution-files.ts';
import type { Project } from '../../project/open-project.ts';
import { paths } from '../../project/paths.ts';
import { proposalsFolder } from '../../project/proposal-files.ts';
import { realPath } from '../../project/real-path.ts';
import type { ApprovedSpec } from '../../store/specs.ts';
import { type Clone, commitFolder, makeClone } from '../../workspace/clone.ts';
import { isOnRemote, pushBranch, remoteOf } from '../../workspace/remote.ts';
import { commitAt, openRepository, type Repository, tipOf } from '../../workspace/repository.ts';
import { runConfined } from '../../workspace/run-confined.ts';
import type { Job } from '../job.ts';

export const recordRun = (job: Job, ...events: RunEvent[]): Promise<boolean> =>
  job.record(events.map(event => ({ type: 'ran', event })));

export const specFolderOf = (specId: string): string => `${paths.specs}/${specId}`;

/** The project's own folder in a clone. */
export const homeIn = ({ folder, repository }: Clone): string => join(folder, repository.prefix, '.');

export function cloneOf({ root, env, store }: Project, repository: Repository, run: SpecRun): Clone {
  const folder = join(root, run.folder);
  const { branch, base } = run;
  return {
    repository,
    folder,
    branch,
    base,
    isShared: store.machine !== undefined,
    confinement: () => confinementOf(root, env, folder),
  };
}

/** Where the sandbox puts a stand-in while a command runs, if nothing is there. From the top of the clone. */
function standInPaths(root: string, { prefix }: Repository): string[] {
  const names = [...standIns.split(' '), ...controls, ...constitutionPaths(root)];
  return [...new Set(names.flatMap(name => [name, prefix + name]))].filter(name => !name.startsWith('..'));
}

export const cloneAt = (root: string, clone: Clone, commit: string): Promise<void> =>
  makeClone(clone, commit, [
    ...standInPaths(root, clone.repository),
    clone.repository.prefix + proposalsFolder,
  ]);

/** A killed sandbox leaves its stand-ins, which are empty and read-only, and a killed git leaves its locks. */
export function sweepClone(root: string, { folder, repository, branch }: Clone): void {
  const locks = ['config', 'index', 'HEAD', `refs/heads/${branch}`].map(name => `.git/${name}.lock`);
  for (const name of [...standInPaths(root, repository), ...locks]) {
    const path = join(folder, name);
    if (!existsSync(path) || realPath(path) !== path) continue;
    const stats = lstatSync(path);
    const isStandIn = stats.size === 0 && (stats.mode & 0o222) === 0;
    if (stats.isFile() && (isStandIn || locks.includes(name))) rmSync(path);
  }
}

/** Records the branch and the folder before either is made. A name that is taken gets a number. */
export async function place(job: Job, specId: string): Promise<unknown> {
  const { root, env } = job.project;
  const { machine } = job.project.store;
  try {
    const repository = await openRepository(root, env);
    const base = await commitAt(repository, 'HEAD');
    if (!base)
      throw cannotDo('A SPEC runs in a clone, and the repository has no commit yet. Commit the project.');
    const remote = machine && (await remoteOf(repository));
    for (let number = 1; ; number++) {
      const name = number === 1 ? specId : `${specId}-${number}`;
      const [branch, folder] = [`moai/${name}`, `${paths.work}/${name}`];
      if (existsSync(join(root, folder)) || (await tipOf(repository, branch))) continue;
      if (remote && (await isOnRemote(repository, remote, branch))) continue;
      // No other machine need have this commit yet.
      if (remote) await pushBranch(repository, remote, branch, base);
      return await recordRun(job, { is: 'placed', branch, folder, base, machine });
    }
  } catch (error) {
    if (!(error instanceof MoaiError)) throw error;
    return job.record([
      { type: 'blocked', reason: `${error.message} Then run "moai requeue ${job.item.id}".` },
    ]);
  }
}

const setupMinutes = 30;

/** The first setup command that fails. */
export async function runSetup(job: Job, clone: Clone, spec: ApprovedSpec): Promise<FailedCheck | undefined> {
  for (const command of spec.commands.setup) {
    const limits = { timeoutMs: setupMinutes * 60_000, signal: job.signal };
    const { code, output, timedOut } = await runConfined(command, {
      ...clone.confinement(),
      cwd: homeIn(clone),
      ...limits,
    });
    const ending = timedOut ? `did not end in ${setupMinutes} minutes` : `ended with exit code ${code}`;
    if (code !== 0)
      return { command, output: `The setup command "${command}" ${ending}.\n${output.trim().slice(-2000)}` };
  }
  return undefined;
}

function commitPlan({ project: { root }, item }: Job, clone: Clone, spec: ApprovedSpec): Promise<void> {
  const to = relative(clone.folder, join(homeIn(clone), specFolderOf(spec.id)));
  const progress = join(root, specFolderOf(spec.id), progressFile);
  const startsRecord =
    existsSync(progress) && lstatSync(progress).isFile() && !existsSync(join(clone.folder, to, progressFile));
  const files = { ...spec.files, ...(startsRecord && { [progressFile]: readFileSync(progress) }) };
  return withWorkFolder({ root, itemId: item.id, role: 'approved' }, from => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(from, name)), { recursive: true });
      writeFileSync(join(from, name), text);
    }
    return commitFolder(clone, { from, to, kept: progressFile, subject: `docs(${spec.id}): approved plan` });
  });
}

/** Safe to do again. A clone that is gone is made anew from its branch. */
export async function prepare(
  job: Job,
  clone: Clone,
  spec: ApprovedSpec,
  approval: string,
): Promise<unknown> {
  if (!existsSync(clone.folder)) {
    if (!(await recordRun(job, { is: 'prepared' }))) return undefined;
    await cloneAt(job.project.root, clone, (await tipOf(clone.repository, clone.branch)) ?? clone.base);
  }
  await commitPlan(job, clone, spec);
  const failed = await runSetup(job, clone, spec);
  if (!failed) return recordRun(job, { is: 'prepared', approval });
  return holdForSetup(job, failed);
}

export function holdForSetup(job: Job, { output }: FailedCheck): Promise<unknown> {
  const reason = `${output}\nCure that, then run "moai requeue ${job.item.id}".`;
  return job.record([{ type: 'blocked', reason }]);
}
