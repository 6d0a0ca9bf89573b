import { type Lane, laneOf, stepOf } from '../pipeline/next-step.ts';
import type { Row } from '../pipeline/row.ts';
import { dueAtOf } from '../pipeline/send.ts';
import { specType } from '../pipeline/spec.ts';
import type { Job } from '../steps/job.ts';
import { awaitsAnswer } from '../store/item-asks.ts';
import { readItem } from '../store/items.ts';
import type { Lease } from './leases.ts';
import { recorderFor } from './recorder.ts';
import { runsElsewhere } from './spec-home.ts';
import { type Shift, takeStep } from './take-step.ts';

/** An item whose request is open is not launched again until a person has answered. Nor is another machine's. */
export const isParked = async ({ project }: Shift, { id, type }: Pick<Row, 'id' | 'type'>) =>
  type === specType && ((await awaitsAnswer(project.store, id)) || (await runsElsewhere(project, id)));

/** Carries an item through all its steps in one lane, so that started work is finished first. */
export async function carryItem(shift: Shift, lane: Lane, id: number, lease: Lease, onWait: Job['onWait']) {
  const { project, signal } = shift;
  const current = async () => (await readItem(project.store, id)).value;
  try {
    if (lease.inherited) {
      const item = await current();
      if (laneOf(item.stage) === lane) await recorderFor(project, lease, item)([{ type: 'crashed' }]);
    }
    while (!signal.aborted && (await lease.isHeld())) {
      const item = await current();
      const step = stepOf(item);
      if (!step || laneOf(item.stage) !== lane) break;
      if ((dueAtOf(item) ?? 0) > project.now() || (await isParked(shift, item))) break;
      const setback = await takeStep(shift, lease, item, step, onWait);
      if (setback) return { ...setback, turn: item.turn };
    }
    return undefined;
  } finally {
    await lease.release();
  }
}
