import { isDiskFull, messageOf } from '../errors.ts';
import type { Item } from '../pipeline/item.ts';
import { noted } from '../pipeline/moves.ts';
import type { Step } from '../pipeline/next-step.ts';
import { afterStep } from '../pipeline/step-events.ts';
import { contentType } from '../project/config.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { Unaccepted } from '../steps/constitution/if-accepted.ts';
import { type Job, Paused, pausingFor, type Rider, RunFailed, Stopped } from '../steps/job.ts';
import { acceptedConfig, acceptedJudge } from '../steps/judging/accepted-judge.ts';
import { untilKilled } from '../steps/obey-kill.ts';
import { plan } from '../steps/plan.ts';
import { publish } from '../steps/publish.ts';
import { repair } from '../steps/repair.ts';
import { review } from '../steps/review.ts';
import { run } from '../steps/run.ts';
import { sync } from '../steps/sync.ts';
import { write } from '../steps/write.ts';
import { transact } from '../store/commits.ts';
import { readAccepted } from '../store/constitution.ts';
import { moveItem, readItem } from '../store/items.ts';
import type { Pause } from '../store/runners.ts';
import { isUnreachable } from '../store/unreachable.ts';
import type { Blame } from './blame.ts';
import type { Handouts } from './handout.ts';
import { constitutionPause } from './keep-constitution.ts';
import type { Lease } from './leases.ts';
import type { Pauses } from './pauses.ts';
import type { OwnPresence } from './presence.ts';
import { recorderFor } from './recorder.ts';

const steps: Readonly<Record<Step, (job: Job) => Promise<unknown>>> = {
  write,
  plan,
  review,
  repair,
  publish,
  run,
  sync,
};

/** What all of one runner's work shares. */
export interface Shift {
  readonly project: Project;
  readonly presence: OwnPresence;
  readonly handouts: Handouts;
  readonly pauses: Pauses;
  readonly blame: Blame;
  /** The items that either lane is working on. A lease keeps other runners off, but not this one's other lane. */
  readonly inHand: Set<number>;
  readonly signal: AbortSignal;
}

/** Why an item is not to be tried again at once. */
export type Setback = { readonly pausedBy: string } | { readonly retryAt: number };

const retryAfterMs = 500;

/** Reads the project's own files. A fault in them pauses `scope`, and that pause ends once they can be read. */
async function orPause<T>({ pauses }: Shift, scope: string, read: () => T): Promise<T> {
  try {
    const value = read();
    await pauses.lift(scope);
    return value;
  } catch (error) {
    throw pausingFor(scope, error);
  }
}

/** A changed constitution or a full disk is no item's fault. */
function asPause(error: unknown, scope: string): Paused | undefined {
  if (error instanceof Unaccepted) return new Paused(constitutionPause);
  const reason = 'The disk is full. Work carries on once there is space.';
  return isDiskFull(error) ? new Paused({ scope, reason }) : undefined;
}

/** Runs an agent, and ends it as soon as a person has moved its item. */
async function whileInTurn<T>(
  { store }: Project,
  item: Item,
  overtaken: AbortController,
  launch: () => Promise<T>,
) {
  const unwatch = store.watch(async () => {
    const now = await readItem(store, item.id).catch(() => undefined);
    if (now && now.value.turn !== item.turn) overtaken.abort();
  });
  return launch().finally(unwatch);
}

/** Takes back the errors of the items that met this same error before it proved to be everyone's. */
async function forgive(project: Project, { suspects = [] }: Pause, message: string) {
  const stamp = stampOf(project);
  for (const id of suspects) {
    await moveItem(project.store, id, stamp, item =>
      (item.errors > 0 || item.heldAt) && item.reason?.endsWith(message)
        ? afterStep(item, { type: 'forgiven' }, stamp.at)
        : noted(item),
    );
  }
}

/** Does the step that is due. Whatever goes wrong with it stays with this item, or pauses the runner. */
export async function takeStep(
  shift: Shift,
  lease: Lease,
  item: Item,
  step: Step,
  onWait: Job['onWait'],
): Promise<Setback | undefined> {
  const { project, presence, pauses, blame } = shift;
  const riders: Rider[] = [];
  const record = recorderFor(project, lease, item, riders);
  const overtaken = new AbortController();
  const signal = AbortSignal.any([shift.signal, overtaken.signal]);
  const work = { item: item.id, step, since: project.now() };
  const ownScope = `${step}:${item.type}`;
  let scope = ownScope;

  const requireUnpaused = () => {
    const pause = pauses.holding(scope);
    if (pause) throw new Paused(pause);
  };
  const asAgent: Job['asAgent'] = launch => {
    scope = 'agents';
    requireUnpaused();
    return whileInTurn(project, item, overtaken, () =>
      launch(doing => presence.report(item.id, { ...work, doing })),
    );
  };

  try {
    requireUnpaused();
    presence.report(item.id, work);
    const accepted = await readAccepted(project.store);
    const config = await orPause(shift, 'project', () => acceptedConfig(project.root, accepted));
    const rules = await orPause(shift, `type:${item.type}`, () => {
      const type = contentType(config, item.type);
      return { type, judge: acceptedJudge(project.root, accepted, type.name, config) };
    });
    const job = {
      project,
      accepted,
      config,
      ...rules,
      item,
      record,
      carry: (rider: Rider) => void riders.push(rider),
      asAgent,
      onWait,
      holdsLease: lease.isHeld,
    };
    await untilKilled(project, killed => steps[step]({ ...job, signal: AbortSignal.any([signal, killed]) }));
    for (const cleared of new Set([ownScope, scope])) {
      blame.succeeded(cleared, item.id);
      await pauses.lift(cleared);
    }
    return undefined;
  } catch (thrown) {
    const error = asPause(thrown, scope) ?? thrown;
    if (error instanceof Stopped || isUnreachable(error) || signal.aborted) return { retryAt: project.now() };
    const message = messageOf(error);
    const pause = error instanceof Paused ? error.pause : blame.failed(scope, item.id, message);
    if (pause) {
      await pauses.raise(pause);
      if (!(error instanceof Paused)) await forgive(project, pause, message);
      return { pausedBy: pause.scope };
    }
    await record([
      { type: 'errored', message, costUsd: error instanceof RunFailed ? error.costUsd : undefined },
    ]);
    return { retryAt: project.now() + retryAfterMs * (item.errors + 1) };
  } finally {
    presence.report(item.id);
    for (const rider of riders)
      await transact(project.store, async () => ({ commit: await rider(), result: undefined }));
  }
}
