import type { Lane } from '../pipeline/next-step.ts';
import type { Project } from '../project/open-project.ts';
import { keys } from '../store/keys.ts';

export const minuteOf = ({ now }: Project): number => Math.floor(now() / 60_000);

/** Differs after any change to a lane's due items, and from one minute to the next. Read it before those items. */
export async function laneStamp(project: Project, lane: Lane): Promise<string> {
  const mark = await project.store.get(keys.laneMark(lane));
  return `${mark?.version} ${minuteOf(project)}`;
}
