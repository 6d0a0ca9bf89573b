import { liveRunners } from '../operator/status.ts';
import type { Item } from '../pipeline/item.ts';
import { nextStep } from '../pipeline/next-step.ts';
import { rowOf } from '../pipeline/row.ts';
import type { Project } from '../project/open-project.ts';
import { type Flags, report, withoutSearch } from './output.ts';

/** What to run so that queued work moves, if no runner is there to move it. */
export const runnerHint = async (project: Project): Promise<string | undefined> =>
  (await liveRunners(project)).length > 0
    ? undefined
    : 'No runner is alive. Next: moai, or moai run --until-idle';

/** Says what a decision changed, and what to run next. */
export async function reportMove(project: Project, flags: Flags, done: string, item: Item): Promise<void> {
  const hint = nextStep[item.stage] && (await runnerHint(project));
  const row = withoutSearch(rowOf(item));
  report(flags, row, () => [`${done} Item ${item.id}, "${row.title}", is now ${item.stage}.`, hint]);
}
