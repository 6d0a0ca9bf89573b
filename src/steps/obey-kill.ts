import { messageOf } from '../errors.ts';
import { killSwitch, withKillSignal } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import { Stopped } from './job.ts';

export function requireUnkilled({ root, env }: Project): void {
  const kill = killSwitch(root, env);
  if (kill) throw new Stopped(kill.reason);
}

/** Runs work with a signal that the kill switch aborts. Whatever goes wrong from then on is `Stopped`, and no error. */
export const untilKilled = <T>(project: Project, work: (killed: AbortSignal) => Promise<T>): Promise<T> =>
  withKillSignal(project, async killed => {
    try {
      killed.throwIfAborted();
      return await work(killed);
    } catch (error) {
      if (killed.aborted) throw new Stopped(messageOf(killed.reason));
      requireUnkilled(project);
      throw error;
    }
  });
