import { MoaiError } from '../errors.ts';
import type { Row } from '../pipeline/row.ts';
import type { Project } from '../project/open-project.ts';
import { acceptedConfig } from '../steps/judging/accepted-judge.ts';
import { retime, sendingRows } from '../steps/sending/timetable.ts';
import { readAccepted } from '../store/constitution.ts';
import type { Entry } from '../store/store.ts';
import { laneStamp, minuteOf } from './lane-stamp.ts';

/** Returns a function that works the times out again, if the line, the configuration or the minute has changed. */
export function timetableKeeper(project: Project): () => Promise<void> {
  let seen: string | undefined;
  let timed: string | undefined;
  return async () => {
    const accepted = await readAccepted(project.store);
    const state = `${accepted?.version} ${await laneStamp(project, 'sending')}`;
    if (state === seen) return;
    seen = state;
    const waiting: Entry<Row>[] = [];
    for await (const entry of sendingRows(project)) if (entry.value.waits) waiting.push(entry);
    if (waiting.length === 0) return;
    // An item that only passes through the lane changes nobody's time.
    const line = [minuteOf(project), accepted?.version, waiting.map(entry => entry.version)].join();
    if (line === timed) return;
    timed = line;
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
