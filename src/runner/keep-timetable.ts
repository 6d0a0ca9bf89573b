import { MoaiError } from '../errors.ts';
import type { Row } from '../pipeline/row.ts';
import type { Project } from '../project/open-project.ts';
import { acceptedConfig } from '../steps/accepted-judge.ts';
import { retime, sendingRows } from '../steps/timetable.ts';
import { readAccepted } from '../store/constitution.ts';
import type { Entry } from '../store/store.ts';

/** Returns a function that works the times out again, if the line, the configuration or the minute has changed. */
export function timetableKeeper(project: Project): () => Promise<void> {
  let seen: string | undefined;
  return async () => {
    const waiting: Entry<Row>[] = [];
    for await (const entry of sendingRows(project)) if (entry.value.waits) waiting.push(entry);
    if (waiting.length === 0) return;
    const accepted = await readAccepted(project.store);
    const minute = Math.floor(project.now() / 60_000);
    const state = [minute, accepted?.version, waiting.map(entry => entry.version)].join();
    if (state === seen) return;
    seen = state;
    try {
      await retime(
        project,
        acceptedConfig(project.root, accepted),
        waiting.map(entry => entry.value),
      );
    } catch (error) {
      // The step that needs the configuration says what is wrong with it.
      if (!(error instanceof MoaiError)) throw error;
    }
  };
}
