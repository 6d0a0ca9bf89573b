// Across machines, graphile-worker hands the work out. A job only says that an item has a step due.
import type { Lane } from '../pipeline/next-step.ts';
import type { Project } from '../project/open-project.ts';
import { type JobQueue, openJobQueue, type QueuedJob } from '../store/postgres/job-queue.ts';
import { hasDied, isAlive, readRunners } from '../store/runners.ts';
import type { Claim, Handout, Handouts } from './handout.ts';
import { takeLease } from './leases.ts';
import type { Outages } from './outage.ts';

/** How many jobs are added at a time, which keeps the queue short however many items are due. */
const batchSize = 64;

async function* batchesOf(ids: AsyncIterable<number>): AsyncGenerator<number[]> {
  let batch: number[] = [];
  for await (const id of ids) {
    if (batch.push(id) < batchSize) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

/**
 * The store's list of due items is the truth, and the queue is filled from it whenever it runs dry. So no crash,
 * restart or copy can leave an item without a job for good, and a job that is lost or doubled does no harm.
 */
function handout(
  { store, now }: Project,
  runner: string,
  queue: JobQueue,
  lane: Lane,
  outages: Outages,
): Handout {
  /** The lane's jobs, after those of dead and silent runners have come free. */
  async function survey(): Promise<QueuedJob[]> {
    const jobs = await queue.list(lane);
    if (!jobs.some(({ holder }) => holder && holder.runner !== runner)) return jobs;
    // Read second, so that whoever holds a job has announced itself by now.
    const living = (await readRunners(store))
      .filter(other => isAlive(other, now()) || (outages.isRecent() && !hasDied(other)))
      .map(({ id }) => id);
    const workers = jobs.flatMap(({ holder }) =>
      holder && holder.runner !== runner && !living.includes(holder.runner) ? [holder.worker] : [],
    );
    if (workers.length === 0) return jobs;
    await queue.unlock(workers);
    return queue.list(lane);
  }

  /** graphile-worker cannot stop a runner that stalls and then wakes. A lease does, since each commit expects it. */
  async function fenced(id: number, complete: () => Promise<void>): Promise<Claim> {
    const lease = await takeLease(store, runner, id, now()).catch(async error => {
      await complete();
      throw error;
    });
    if (lease) return { id, lease: { ...lease, release: () => lease.release().finally(complete) } };
    await complete();
    return { id };
  }

  /** Returns the jobs that are left. */
  async function* drain(isBarred: (id: number) => boolean): AsyncGenerator<Claim, QueuedJob[]> {
    const tried = new Set<number>();
    for (;;) {
      const jobs = await survey();
      const skipped = jobs.map(({ item }) => item).filter(item => tried.has(item) || isBarred(item));
      const isOnOffer = jobs.some(({ item, holder }) => !holder && !skipped.includes(item));
      const taken = isOnOffer && (await queue.take(lane, skipped));
      if (!taken) return jobs;
      tried.add(taken.item);
      if (!isBarred(taken.item)) yield await fenced(taken.item, taken.complete);
      // Another runner added this job after the survey.
      else await taken.complete();
    }
  }

  return async function* (ready, isBarred) {
    let jobs = yield* drain(isBarred);
    for await (const batch of batchesOf(ready)) {
      const lacking = batch.filter(id => !jobs.some(({ item }) => item === id));
      if (lacking.length > 0) {
        await queue.add(lane, lacking);
        jobs = yield* drain(isBarred);
      }
      for (const id of batch) if (!isBarred(id)) yield { id };
    }
  };
}

export function queuedHandouts(project: Project, runner: string, url: string, outages: Outages): Handouts {
  const queue = openJobQueue(url, runner, outages.patiently);
  return { of: lane => handout(project, runner, queue, lane, outages), close: queue.close };
}
