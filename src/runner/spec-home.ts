import type { Project } from '../project/open-project.ts';
import { readItem } from '../store/items.ts';
import { isAlive, readPauses, readRunners } from '../store/runners.ts';
import { checkoutScope } from './keep-constitution.ts';

/** A SPEC's uncommitted work and its session are on one machine, so it is left to that one for as long as it can work. */
export async function runsElsewhere({ store, now }: Project, id: number): Promise<boolean> {
  if (!store.machine) return false;
  const home = (await readItem(store, id)).value.spec?.run?.machine;
  if (!home || home === store.machine) return false;
  const [runners, pauses] = await Promise.all([readRunners(store), readPauses(store)]);
  return (
    runners.some(runner => runner.host === home && isAlive(runner, now())) &&
    !pauses.some(({ machine, scope }) => machine === home && [checkoutScope, 'agents'].includes(scope))
  );
}
