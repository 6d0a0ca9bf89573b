import { join, relative } from 'node:path';
import { withWorkFolder } from '../agents/work-folder.ts';
import { commandsOf, type FailedCheck, syncSubject } from '../pipeline/spec-run.ts';
import type { CloneState } from '../workspace/clone.ts';
import { git } from '../workspace/git.ts';
import type { Job } from './job.ts';
import { cloneAt, cloneOf, recordRun, runSetup } from './spec/run-clone.ts';
import {
  advance,
  commitLeftovers,
  failuresIn,
  gatesOf,
  type SpecJob,
  sendBack,
  uncommittedReason,
} from './spec/run-loop.ts';
import { failureReason } from './spec/run-prompt.ts';
import { markCompleted } from './spec/sync-status.ts';
import { proposeWithheld } from './spec/sync-withheld.ts';

async function hasSyncCommit({ clone, run, spec }: SpecJob, head: string): Promise<boolean> {
  const subjects = await git(
    clone.repository,
    'log',
    '--no-show-signature',
    '--format=%s',
    `${run.implemented ?? run.base}..${head}`,
  );
  return subjects.includes(syncSubject(spec.id));
}

/** In a new clone, where no ignored file and no altered dependency can make a check pass. */
async function failuresAt(job: SpecJob, head: string): Promise<FailedCheck[]> {
  const { project, item, spec, run } = job;
  const { root } = project;
  if (commandsOf(spec.commands).length === 0) return [];
  return withWorkFolder({ root, itemId: item.id, role: 'gate' }, async scratch => {
    const clone = cloneOf(project, job.clone.repository, {
      ...run,
      folder: relative(root, join(scratch, spec.id)),
    });
    await cloneAt(root, clone, head);
    const unready = await runSetup(job, clone, spec);
    return unready ? [unready] : failuresIn(job, clone);
  });
}

async function judgeSync(job: SpecJob, left: CloneState): Promise<unknown> {
  const subject = syncSubject(job.spec.id);
  const lacks = [
    ...(left.uncommitted.length > 0 ? [uncommittedReason(left)] : []),
    ...((await hasSyncCommit(job, left.head)) ? [] : [`There is no commit with the subject "${subject}".`]),
  ];
  if (lacks.length > 0 && gatesOf(job).commitGate === 'on') return sendBack(job, left, lacks);
  const state = await markCompleted(job, lacks.length > 0 ? await commitLeftovers(job, subject) : left);

  const { head } = state;
  const failures = await failuresAt(job, head);
  if (
    !(await recordRun(job, { is: 'checked', head, failures, commands: commandsOf(job.spec.commands).length }))
  )
    return undefined;
  if (failures.length > 0 && gatesOf(job).syncGate === 'block')
    return sendBack(job, state, [
      ...failures.map(failureReason),
      'These ran in a new clone of your last commit.',
    ]);
  return recordRun(job, { is: 'finished', withheld: await proposeWithheld(job, head) });
}

export const sync = (job: Job): Promise<unknown> => advance(job, 'sync', judgeSync);
