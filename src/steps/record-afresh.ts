import type { StepEvent } from '../pipeline/step-events.ts';
import { stillHolds } from '../store/commits.ts';
import type { Commit } from '../store/store.ts';
import type { Job } from './job.ts';

/**
 * Records what `attempt` works out, and starts again whenever something that it read has changed meanwhile.
 * False means that a person has moved the item, or that the lease is lost.
 */
export async function recordAfresh(
  { project, record }: Pick<Job, 'project' | 'record'>,
  attempt: () => Promise<{ readonly event: StepEvent; readonly also: Commit }>,
): Promise<boolean> {
  for (;;) {
    const { event, also } = await attempt();
    if (await record([event], also)) return true;
    if (await stillHolds(project.store, also)) return false;
  }
}
