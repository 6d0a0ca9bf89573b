import type { Lane } from '../pipeline/next-step.ts';
import type { Row } from '../pipeline/row.ts';
import { scan } from '../store/commits.ts';
import { awaitsAnswer } from '../store/item-asks.ts';
import { padded, shelves } from '../store/keys.ts';
import { carryItem, isParked } from './carry-item.ts';
import { laneStamp } from './lane-stamp.ts';
import type { Lease } from './leases.ts';
import type { Setback, Shift } from './take-step.ts';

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

const untouched: LaneState = { busy: false, wakeAt: Infinity, pausedBy: new Set() };

/** Keeps up to `slots` items moving. It goes round the items that are due, so that none can starve the rest. */
export function openLane(shift: Shift, lane: Lane, slots: number, onEnd: (fault?: unknown) => void) {
  const { project, pauses, signal, inHand } = shift;
  const { store, now } = project;
  const prefix = shelves.due(lane);
  const handout = shift.handouts.of(lane);
  const running = new Map<number, Promise<void>>();
  /**
   * Running items that wait for a person or a slow destination, and so use no slot. Once the wait is over, the value
   * is the function that lets the item go on, which is called when a slot is free.
   */
  const waiting = new Map<number, (() => void) | undefined>();
  const working = () => running.size - waiting.size;
  const setbacks = new Map<number, Setback & { turn: number }>();
  /** The last round that found every item waiting for the clock. Until one of the two is out of date, so would the next. */
  let rest: { readonly stamp: string; readonly until: number } | undefined;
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
    inHand.add(id);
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
      inHand.delete(id);
      onEnd(fault);
    };
    const ended = carryItem(shift, lane, id, lease, onWait).then(setback => {
      if (setback) setbacks.set(id, setback);
      end();
    }, end);
    running.set(id, ended);
  }

  const isSetBack = (setback?: Setback) =>
    setback !== undefined &&
    ('pausedBy' in setback ? pauses.holding(setback.pausedBy) !== undefined : now() < setback.retryAt);

  const isBarred = (id: number) => inHand.has(id) || isSetBack(setbacks.get(id));

  /** Starts due items until the slots are full. */
  async function takeWork(): Promise<LaneState> {
    const pausedBy = new Set<string>();
    const stamp = await laneStamp(project, lane);
    if (rest?.stamp === stamp && now() < rest.until) return { busy: false, wakeAt: rest.until, pausedBy };
    let retryAt = Infinity;
    let nextSend = Infinity;
    let isAnyDue = false;
    let started = false;

    async function* ready(): AsyncGenerator<number> {
      for await (const row of round()) {
        const { id, turn, dueAt = 0 } = row;
        if (dueAt > now()) {
          nextSend = Math.min(nextSend, dueAt);
          continue;
        }
        isAnyDue = true;
        if (inHand.has(id) || (await isParked(shift, row))) continue;
        if (setbacks.get(id)?.turn !== turn) setbacks.delete(id);
        const setback = setbacks.get(id);
        if (!setback || !isSetBack(setback)) yield id;
        else if ('pausedBy' in setback) pausedBy.add(setback.pausedBy);
        else retryAt = Math.min(retryAt, setback.retryAt);
      }
    }

    for await (const { id, lease } of handout(ready(), isBarred)) {
      if (lease) start(id, lease);
      else retryAt = Math.min(retryAt, now() + lookAgainMs);
      started ||= lease !== undefined;
      if (working() >= slots || signal.aborted) break;
    }
    const busy = started || retryAt < Infinity;
    rest = busy || isAnyDue ? undefined : { stamp, until: nextSend };
    return { busy, wakeAt: Math.min(retryAt, nextSend), pausedBy };
  }

  /** Without `takesWork`, only what has begun goes on. */
  async function fill(takesWork: boolean): Promise<LaneState> {
    for (const [id, goOn] of waiting) {
      if (!goOn || working() >= slots) continue;
      waiting.delete(id);
      goOn();
    }
    const state = takesWork && working() < slots ? await takeWork() : untouched;
    // An agent that has just been answered has not yet said so.
    const asks = await Promise.all([...waiting.keys()].map(id => awaitsAnswer(store, id)));
    return { ...state, busy: state.busy || working() > 0 || asks.includes(false) };
  }

  return { fill, drain: () => Promise.all(running.values()) };
}
