import { basename } from 'node:path';
import { type Stage, stages } from '../pipeline/item.ts';
import type { LoggedEntry } from '../pipeline/log-entry.ts';
import type { Row } from '../pipeline/row.ts';
import { type Kill, killSwitch } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import { readTier, type TierReading } from '../project/read-tier.ts';
import { padded, shelves } from '../store/keys.ts';
import { isAlive, type Pause, type Presence, readPauses, readRunners } from '../store/runners.ts';
import { readLulls } from '../store/schedules.ts';
import { spentOn } from '../store/spend.ts';
import { mayHaveNewProposals } from './new-proposals.ts';

export interface Runner extends Presence {
  readonly state: 'working' | 'idle' | 'paused';
}

export interface Status {
  readonly project: string;
  readonly root: string;
  readonly tier: TierReading;
  /** Present while the kill switch is on. */
  readonly killed?: Kill;
  readonly runner: 'working' | 'idle' | 'paused' | 'none';
  readonly runners: readonly Runner[];
  readonly pauses: readonly Pause[];
  /** Open requests. */
  readonly inbox: number;
  readonly stages: Readonly<Record<Stage, number>>;
  readonly spentTodayUsd: number;
}

export const liveRunners = async ({ store, now }: Project): Promise<Presence[]> =>
  (await readRunners(store)).filter(runner => isAlive(runner, now()));

function withState(runner: Presence, pauses: readonly Pause[], isKilled: boolean): Runner {
  const isPaused = isKilled || pauses.some(({ machine = runner.host }) => machine === runner.host);
  if (isPaused) return { ...runner, state: 'paused' };
  return { ...runner, state: runner.work.length > 0 ? 'working' : 'idle' };
}

/** One machine's pause is not everyone's. */
const runnerState = (runners: readonly Runner[]): Status['runner'] =>
  (['working', 'idle', 'paused'] as const).find(state => runners.some(runner => runner.state === state)) ??
  'none';

/** Each names its machine. That of another machine with no live runner holds nothing back. */
function pausesInForce({ store }: Project, pauses: readonly Pause[], runners: readonly Presence[]): Pause[] {
  return pauses
    .filter(
      ({ machine }) =>
        machine === store.machine || (store.machine && runners.some(({ host }) => host === machine)),
    )
    .map(pause => (pause.machine ? { ...pause, reason: `On ${pause.machine}: ${pause.reason}` } : pause));
}

export const doingOf = ({ work }: Presence): string =>
  work.map(({ item, step, doing }) => `${step} of item ${item}${doing ? ` (${doing})` : ''}`).join(', ');

/** As it is stored. It writes no request, and so is what a screen's first frame reads. */
export async function storedStatus(project: Project): Promise<Status> {
  const { root, store, env, now } = project;
  const [live, recorded, lulls, inbox, counts, spentTodayUsd] = await Promise.all([
    liveRunners(project),
    readPauses(store),
    readLulls(store),
    store.count({ prefix: shelves.requests }),
    Promise.all(stages.map(stage => store.count({ prefix: shelves.stage(stage) }))),
    spentOn(store, now()),
    store.machine && import('../project/follow-store.ts').then(({ followStore }) => followStore(project)),
  ]);
  const killed = killSwitch(root, env);
  const pauses = pausesInForce(project, recorded, live);
  const runners = live
    .map(runner => withState(runner, pauses, killed !== undefined))
    .sort((a, b) => Number(a.host > b.host) - Number(a.host < b.host));
  return {
    project: basename(root),
    root,
    tier: readTier(root, env),
    killed,
    runner: runnerState(runners),
    runners,
    pauses: [...pauses, ...lulls],
    inbox,
    stages: Object.fromEntries(stages.map((stage, index) => [stage, counts[index]])) as Status['stages'],
    spentTodayUsd,
  };
}

/** Its count of the inbox includes proposals that no runner has yet put there. */
export async function readStatus(project: Project): Promise<Status> {
  if (await mayHaveNewProposals(project)) await (await import('./catch-up.ts')).catchUpIfPossible(project);
  return storedStatus(project);
}

/** The latest notices of items that were set aside and still are, newest first. */
export async function readNotices(
  { store }: Project,
  limit: number,
): Promise<(LoggedEntry & { title: string })[]> {
  const entries = await store.events({ kinds: ['quarantined', 'held'], reverse: true, limit: limit * 10 });
  const latest = entries.filter(
    (entry, index) => entries.findIndex(({ item }) => item === entry.item) === index,
  );
  const rows = await store.getMany<Row>(latest.map(({ item = 0 }) => shelves.aside + padded(item)));
  return latest
    .flatMap((entry, index) => (rows[index] ? [{ ...entry, title: rows[index].value.title }] : []))
    .slice(0, limit);
}
