import type { Item } from '../pipeline/item.ts';
import { type Move, noted } from '../pipeline/moves.ts';
import { laneOf } from '../pipeline/next-step.ts';
import { afterStep, outlivesItsTurn, type StepEvent } from '../pipeline/step-events.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import type { Job, Rider } from '../steps/job.ts';
import { combine, stillHolds } from '../store/commits.ts';
import { commitOf, readItem } from '../store/items.ts';
import type { Lease } from './leases.ts';

const afterAll = (item: Item, events: readonly StepEvent[], at: number): Move =>
  events.reduce((move: Move, event) => {
    const next = afterStep(move.item, event, at);
    return noted(next.item, ...move.notes, ...next.notes);
  }, noted(item));

/**
 * Records a step's events for as long as the lease is held and nobody else has moved the item. A record that is stored
 * takes the waiting `riders` with it, and the lease ends with the record that takes the item out of its lane.
 */
export function recorderFor(
  project: Project,
  lease: Lease,
  start: Item,
  riders: Rider[] = [],
): Job['record'] {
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
      const isLast = inTurn && laneOf(move.item.stage) !== laneOf(start.stage);
      const own = combine(inTurn ? also : {}, isLast ? lease.releasing : lease.fence);
      // A commit that throws may have been stored, so its riders are not put back.
      const aboard = riders.splice(0);
      const carried = await Promise.all(aboard.map(rider => rider()));
      if ((await store.commit(combine(own, ...carried, commitOf(read, move, stamp)))) !== undefined) {
        if (inTurn) turn = move.item.turn;
        return inTurn;
      }
      riders.push(...aboard);
      if (!(await stillHolds(store, own))) return false;
    }
  };
}
