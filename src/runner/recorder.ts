import type { Item } from '../pipeline/item.ts';
import { type Move, noted } from '../pipeline/moves.ts';
import { afterStep, outlivesItsTurn, type StepEvent } from '../pipeline/step-events.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import type { Job } from '../steps/job.ts';
import { combine } from '../store/commits.ts';
import { commitOf, readItem } from '../store/items.ts';
import type { Lease } from './leases.ts';

const afterAll = (item: Item, events: readonly StepEvent[], at: number): Move =>
  events.reduce((move: Move, event) => {
    const next = afterStep(move.item, event, at);
    return noted(next.item, ...move.notes, ...next.notes);
  }, noted(item));

/** Records a step's events for as long as the lease is held and nobody else has moved the item. */
export function recorderFor(project: Project, lease: Lease, start: Item): Job['record'] {
  const { store } = project;
  let { turn } = start;
  return async (events, also = {}) => {
    for (;;) {
      const read = await readItem(store, start.id);
      const inTurn = read.value.turn === turn;
      const kept = inTurn ? events : events.filter(outlivesItsTurn);
      if (kept.length === 0) return false;
      const stamp = stampOf(project);
      const move = afterAll(read.value, kept, stamp.at);
      const commit = combine(inTurn ? also : {}, lease.fence, commitOf(read, move, stamp));
      if ((await store.commit(commit)) !== undefined) {
        if (inTurn) turn = move.item.turn;
        return inTurn;
      }
      if (Object.keys(also.expect ?? {}).length > 0 || !(await lease.isHeld())) return false;
    }
  };
}
