import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../errors.ts';
import type { Project } from '../project/open-project.ts';
import type { Session } from './session.ts';

/** A runner that failed is not started again at once, only to fail the same way. */
const retryMs = 5000;

/** Runs a runner in this process whenever the project has none. Returns the way to stop it. */
export function keepRunner(session: Session): () => Promise<void> {
  const stop = new AbortController();
  let running: Promise<void> | undefined;
  let isResting = false;

  async function run(project: Project) {
    try {
      const { runPipeline } = await import('../runner/run.ts');
      if (!stop.signal.aborted) await runPipeline(project, { signal: stop.signal });
    } catch (fault) {
      isResting = true;
      session.update({ runnerFault: messageOf(fault) });
      await setTimeout(retryMs, undefined, { signal: stop.signal }).catch(() => {});
    }
    isResting = false;
    running = undefined;
    look();
  }

  function look() {
    const { data, runnerFault } = session.shown();
    if (!data || isResting || stop.signal.aborted) return;
    if (data.status.runners.length === 0) running ??= run(data.project);
    else if (runnerFault) session.update({ runnerFault: undefined });
  }

  const unsubscribe = session.subscribe(look);
  look();
  return async () => {
    unsubscribe();
    stop.abort();
    await running;
  };
}
