import { type Lane, laneOf, stepOf } from '../pipeline/next-step.ts';
import type { Row } from '../pipeline/row.ts';
import { dueAtOf } from '../pipeline/send.ts';
import { specType } from '../pipeline/spec.ts';
import type { Job } from '../steps/job.ts';
import { scan } from '../store/commits.ts';
import { awaitsAnswer } from '../store/item-asks.ts';
import { readItem } from '../store/items.ts';
import { padded, shelves } from '../store/keys.ts';
import type { Lease } from './leases.ts';
import { recorderFor } from './recorder.ts';
import { runsElsewhere } from './spec-home.ts';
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

/** An item whose request is open is not launched again until a person has answered. Nor is another machine's. */
const isParked = async ({ project }: Shift, { id, type }: Pick<Row, 'id' | 'type'>) =>
  type === specType && ((await awaitsAnswer(project.store, id)) || (await runsElsewhere(project, id)));

/** Carries an item through all its steps in one lane, so that started work is finished first. */
async function work(shift: Shift, lane: Lane, id: number, lease: Lease, onWait: Job['onWait']) {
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

/** Keeps up to `slots` items moving. It goes round the items that are due, so that none can starve the rest. */
export function openLane(shift: Shift, lane: Lane, slots: number, onEnd: (fault?: unknown) => void) {
  const { project, pauses, signal } = shift;
  const { store, now } = project;
  const prefix = shelves.due(lane);
  const handout = shift.handouts.of(lane);
  const running = new Map<number, Promise<void>>();
  /** Running items that wait for a person or a slow destination, and so use no slot. One that has its answer leaves the way to let it go on. */
  const waiting = new Map<number, (() => void) | undefined>();
  const working = () => running.size - waiting.size;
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
    const onWait = (waits: boolean) =>
      new Promise<void>(goOn => {
        waiting.set(id, waits ? undefined : goOn);
        if (waits) goOn();
        onEnd();
      });
    const end = (fault?: unknown) => {
      waiting.delete(id);
      running.delete(id);
      onEnd(fault);
    };
    const ended = work(shift, lane, id, lease, onWait).then(setback => {
      if (setback) setbacks.set(id, setback);
      end();
    }, end);
    running.set(id, ended);
  }

  const isSetBack = (setback?: Setback) =>
    setback !== undefined &&
    ('pausedBy' in setback ? pauses.holding(setback.pausedBy) !== undefined : now() < setback.retryAt);

  const isBarred = (id: number) => running.has(id) || isSetBack(setbacks.get(id));

  /** Without `takesWork`, only what has begun goes on. */
  async function fill(takesWork: boolean): Promise<LaneState> {
    const pausedBy = new Set<string>();
    let wakeAt = Infinity;
    let nextSend = Infinity;
    let started = false;

    async function* ready(): AsyncGenerator<number> {
      for await (const row of round()) {
        const { id, turn, dueAt = 0 } = row;
        if (dueAt > now()) {
          nextSend = Math.min(nextSend, dueAt);
          continue;
        }
        if (running.has(id) || (await isParked(shift, row))) continue;
        if (setbacks.get(id)?.turn !== turn) setbacks.delete(id);
        const setback = setbacks.get(id);
        if (!setback || !isSetBack(setback)) yield id;
        else if ('pausedBy' in setback) pausedBy.add(setback.pausedBy);
        else wakeAt = Math.min(wakeAt, setback.retryAt);
      }
    }

    for (const [id, goOn] of waiting) {
      if (!goOn || working() >= slots) continue;
      waiting.delete(id);
      goOn();
    }
    for await (const { id, lease } of takesWork && working() < slots ? handout(ready(), isBarred) : []) {
      if (lease) start(id, lease);
      else wakeAt = Math.min(wakeAt, now() + lookAgainMs);
      started ||= lease !== undefined;
      if (working() >= slots || signal.aborted) break;
    }
    // An agent that has just been answered has not yet said so.
    const asks = await Promise.all([...waiting.keys()].map(id => awaitsAnswer(store, id)));
    const busy = started || working() > 0 || asks.includes(false) || wakeAt < Infinity;
    return { busy, wakeAt: Math.min(wakeAt, nextSend), pausedBy };
  }

  return { fill, drain: () => Promise.all(running.values()) };
}
