import { killSwitch } from '../project/kill-switch.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import type { Pause } from '../store/runners.ts';

/** Returns a function that reads the kill switch, and logs each move: it may have been thrown in another project. */
export function killNotices(project: Project): () => Promise<Pause | undefined> {
  let noticed: string | undefined;
  return async () => {
    const reason = killSwitch(project.root, project.env)?.reason;
    if (reason !== noticed) {
      noticed = reason;
      const text = reason ?? 'The kill switch is lifted, and the runner carries on.';
      await project.store.commit({
        events: [{ ...stampOf(project), kind: reason ? 'paused' : 'resumed', text }],
      });
    }
    return reason ? { scope: 'project', reason } : undefined;
  };
}
