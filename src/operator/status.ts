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

export interface Status {
  readonly project: string;
  readonly root: string;
  readonly tier: TierReading;
  /** Present while the kill switch is on. */
  readonly killed?: Kill;
  readonly runner: 'working' | 'idle' | 'paused' | 'none';
  readonly runners: readonly Presence[];
  readonly pauses: readonly Pause[];
  /** Open requests. */
  readonly inbox: number;
  readonly stages: Readonly<Record<Stage, number>>;
  readonly spentTodayUsd: number;
}

export const liveRunners = async ({ store, now }: Project): Promise<Presence[]> =>
  (await readRunners(store)).filter(runner => isAlive(runner, now()));

function runnerState(runners: readonly Presence[], isPaused: boolean): Status['runner'] {
  if (runners.length === 0) return 'none';
  if (isPaused) return 'paused';
  return runners.some(runner => runner.work.length > 0) ? 'working' : 'idle';
}

export async function readStatus(project: Project): Promise<Status> {
  const { root, store, env, now } = project;
  const killed = killSwitch(root, env);
  const [runners, pauses, lulls, inbox, counts, spentTodayUsd] = await Promise.all([
    liveRunners(project),
    readPauses(store),
    readLulls(store),
    store.count({ prefix: shelves.requests }),
    Promise.all(stages.map(stage => store.count({ prefix: shelves.stage(stage) }))),
    spentOn(store, now()),
  ]);
  return {
    project: basename(root),
    root,
    tier: readTier(root, env),
    killed,
    runner: runnerState(runners, pauses.length > 0 || killed !== undefined),
    runners,
    pauses: [...pauses, ...lulls],
    inbox,
    stages: Object.fromEntries(stages.map((stage, index) => [stage, counts[index]])) as Status['stages'],
    spentTodayUsd,
  };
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
