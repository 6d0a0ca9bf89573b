import { goalGivenUp, unmetGoal } from '../gates/goals.ts';
import type { CloneState } from '../workspace/clone.ts';
import { changesBetween } from '../workspace/repository.ts';
import type { Job } from './job.ts';
import { homeIn, recordRun, specFolderOf } from './spec/run-clone.ts';
import {
  advance,
  commitLeftovers,
  failuresIn,
  gatesOf,
  type SpecJob,
  sendBack,
  uncommittedReason,
} from './spec/run-loop.ts';
import { failureReason, reasonWith } from './spec/run-prompt.ts';

async function judgeRun(job: SpecJob, left: CloneState): Promise<unknown> {
  const { project, item, spec, clone } = job;
  const ownFolder = `${clone.repository.prefix}${specFolderOf(spec.id)}/`;
  const isWork = (path: string) => !path.startsWith(ownFolder);
  const committedWork = async ({ head }: CloneState) =>
    (await changesBetween(clone.repository, clone.base, head)).filter(({ path }) => isWork(path)).length;

  const { refused } = job.run;
  if (refused.length > 0 && !left.uncommitted.some(isWork) && (await committedWork(left)) === 0) {
    const reason = `The coder changed nothing, and was refused: ${refused.join(', ')}. Allow that or change the plan, then run "moai requeue ${item.id}".`;
    return recordRun(job, { is: 'given-up', reason });
  }

  const failures = gatesOf(job).supervision === 'block' ? await failuresIn(job, clone) : [];
  const goal = await unmetGoal(project, { spec: item.id }, homeIn(clone), job.signal);
  const hopeless = goal && (await goalGivenUp(project, { spec: item.id }));
  if (hopeless)
    return recordRun(job, { is: 'given-up', reason: `${hopeless} Then run "moai requeue ${item.id}".` });
  const unmet = [...failures.map(failureReason), ...(goal ? [reasonWith('The goal is not met.', goal)] : [])];
  const isLoose = left.uncommitted.length > 0;
  if (isLoose && gatesOf(job).commitGate === 'on') unmet.push(uncommittedReason(left));
  if (unmet.length > 0) return sendBack(job, left, unmet, goal !== undefined);

  const state = isLoose ? await commitLeftovers(job, `chore(${spec.id}): commit what the run left`) : left;
  return recordRun(job, { is: 'implemented', head: state.head, changed: await committedWork(state) });
}

export const run = (job: Job): Promise<unknown> => advance(job, 'run', judgeRun);
