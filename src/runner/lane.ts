import { type Lane, laneOf, nextStep } from '../pipeline/next-step.ts';
import type { Row } from '../pipeline/row.ts';
import { scan } from '../store/commits.ts';
import { readItem } from '../store/items.ts';
import { padded, shelves } from '../store/keys.ts';
import { type Lease, takeLease } from './leases.ts';
import { recorderFor } from './recorder.ts';
import { type Setback, type Shift, takeStep } from './take-step.ts';

/** How soon to look again at an item that another runner has, in case that runner dies. */
const lookAgainMs = 250;
const pageSize = 32;

export interface LaneState {
  /** Something is running, here or in another runner, or is about to be retried. */
  readonly busy: boolean;
  /** When there will be more to do, even if the store does not change. */
  readonly wakeAt: number;
  /** The pauses that are holding items back. */
  readonly pausedBy: ReadonlySet<string>;
}

/** Carries an item through all its steps in one lane, so that started work is finished first. */
async function work(shift: Shift, lane: Lane, id: number, lease: Lease) {
  const { project, signal } = shift;
  const current = async () => (await readItem(project.store, id)).value;
  try {
    if (lease.inherited) {
      const item = await current();
      if (laneOf(item.stage) === lane) await recorderFor(project, lease, item)([{ type: 'crashed' }]);
    }
    while (!signal.aborted && (await lease.isHeld())) {
      const item = await current();
      const step = nextStep[item.stage];
      if (!step || laneOf(item.stage) !== lane) break;
      const setback = await takeStep(shift, lease, item, step);
      if (setback) return { ...setback, turn: item.turn };
    }
    return undefined;
  } finally {
    await lease.release();
  }
}

/** Keeps up to `slots` items moving. It goes round the items that are due, so that none can starve the rest. */
export function openLane(shift: Shift, lane: Lane, slots: number, onEnd: (fault?: unknown) => void) {
  const { project, pauses, presence, signal } = shift;
  const { store, now } = project;
  const prefix = shelves.due(lane);
  const running = new Map<number, Promise<void>>();
  const setbacks = new Map<number, Setback & { turn: number }>();
  let cursor = Math.max(0, ...pauses.all().flatMap(pause => pause.suspects ?? []));

  async function* round(): AsyncGenerator<Row> {
    const from = cursor;
    for await (const { value } of scan<Row>(store, { prefix, after: prefix + padded(from) }, pageSize))
      yield value;
    for await (const { value } of scan<Row>(store, { prefix }, pageSize)) {
      if (value.id > from) return;
      yield value;
    }
  }

  function start(id: number, lease: Lease) {
    cursor = id;
    setbacks.delete(id);
    const ended = work(shift, lane, id, lease).then(setback => {
      if (setback) setbacks.set(id, setback);
      running.delete(id);
      onEnd();
    }, onEnd);
    running.set(id, ended);
  }

  async function fill(): Promise<LaneState> {
    const pausedBy = new Set<string>();
    let wakeAt = Infinity;
    let started = false;
    for await (const { id, turn } of running.size < slots ? round() : []) {
      if (running.has(id)) continue;
      const setback = setbacks.get(id)?.turn === turn ? setbacks.get(id) : undefined;
      if (setback && 'pausedBy' in setback && pauses.holding(setback.pausedBy)) {
        pausedBy.add(setback.pausedBy);
      } else if (setback && 'retryAt' in setback && now() < setback.retryAt) {
        wakeAt = Math.min(wakeAt, setback.retryAt);
      } else {
        const lease = await takeLease(store, presence.id, id, now());
        if (lease) start(id, lease);
        else wakeAt = Math.min(wakeAt, now() + lookAgainMs);
        started ||= lease !== undefined;
      }
      if (running.size >= slots || signal.aborted) break;
    }
    return { busy: started || running.size > 0 || wakeAt < Infinity, wakeAt, pausedBy };
  }

  return { fill, drain: () => Promise.all(running.values()) };
}
