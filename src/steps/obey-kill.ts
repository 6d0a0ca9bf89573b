import { killSwitch, watchKillSwitch } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import { Stopped } from './job.ts';

export function requireUnkilled({ root, env }: Project): void {
  const kill = killSwitch(root, env);
  if (kill) throw new Stopped(kill.reason);
}

/** Runs work with a signal that the kill switch aborts. Whatever goes wrong from then on is `Stopped`, and no error. */
export async function untilKilled<T>(
  project: Project,
  work: (killed: AbortSignal) => Promise<T>,
): Promise<T> {
  const killed = new AbortController();
  const unwatch = watchKillSwitch(project.root, project.env, kill => {
    if (kill) killed.abort(new Stopped(kill.reason));
  });
  try {
    requireUnkilled(project);
    return await work(killed.signal);
  } catch (error) {
    killed.signal.throwIfAborted();
    requireUnkilled(project);
    throw error;
  } finally {
    unwatch();
  }
}
