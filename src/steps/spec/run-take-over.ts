// A SPEC whose run began on another machine goes on from its branch.
import { existsSync, renameSync } from 'node:fs';
import type { ApprovedSpec } from '../../store/specs.ts';
import { type Clone, holdsUnsaved, removeFolder } from '../../workspace/clone.ts';
import { fetchBranch, remoteOf } from '../../workspace/remote.ts';
import { tipOf } from '../../workspace/repository.ts';
import type { Job } from '../job.ts';
import { cloneAt, holdForSetup, recordRun, runSetup } from './run-clone.ts';

/** Safe to do again. A clone from an earlier stay here is out of date, and is kept aside if it holds unsaved work. */
export async function takeOver(
  job: Job,
  clone: Clone,
  spec: ApprovedSpec,
  machine: string,
): Promise<unknown> {
  const { root, now } = job.project;
  const { repository, folder, branch, base } = clone;
  await fetchBranch(repository, await remoteOf(repository), branch);
  if (existsSync(folder) && (await holdsUnsaved(clone))) renameSync(folder, `${folder}.kept-${now()}`);
  removeFolder(folder);
  await cloneAt(root, clone, (await tipOf(repository, branch)) ?? base);
  const failed = job.item.spec?.run?.preparedFor && (await runSetup(job, clone, spec));
  return failed ? holdForSetup(job, failed) : recordRun(job, { is: 'moved', machine });
}
