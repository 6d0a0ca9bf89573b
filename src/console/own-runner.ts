import { messageOf } from '../errors.ts';
import type { Project } from '../project/open-project.ts';
import type { Session } from './session.ts';

/** A runner that failed is not started again at once, only to fail the same way. */
const retryMs = 5000;

/** Runs a runner in this process whenever the project has none. Returns the way to stop it. */
export function keepRunner(session: Session): () => Promise<void> {
  const stop = new AbortController();
  let running: Promise<void> | undefined;
  let failedAt = -Infinity;

  async function run(project: Project) {
    try {
      const { runPipeline } = await import('../runner/run.ts');
      if (!stop.signal.aborted) await runPipeline(project, { signal: stop.signal });
    } catch (fault) {
      failedAt = performance.now();
      session.update({ runnerFault: messageOf(fault) });
    }
    running = undefined;
  }

  function look() {
    const { data, runnerFault } = session.shown();
    if (!data || performance.now() - failedAt < retryMs) return;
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
