// Tells a screen that stays open whether it needs to read the project again. The answer takes a few small reads,
// however large the store is.

import { join } from 'node:path';
import { fileStamp } from '../project/gates-file.ts';
import { killSwitch } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { readTier } from '../project/read-tier.ts';
import { shelves } from '../store/keys.ts';
import { beatEveryMs, isAlive, type Presence } from '../store/runners.ts';
import type { Session } from '../store/sessions.ts';
import { lastLogged } from './log.ts';

export interface Lookout {
  /** Since the last call. After a yes, read everything again. A fault is a yes, so that the read meets it. */
  hasChanged(): Promise<boolean>;
  stop(): void;
}

const minuteMs = 60_000;

async function readHeartbeats({ store }: Project) {
  const read = (prefix: string) => store.list<Presence | Session>({ prefix, limit: 1000 });
  return (await Promise.all([read(shelves.runners), read(shelves.sessions)])).flat();
}

/** What can change with no commit, or in one that only looks like a heartbeat. */
async function glanceAt(project: Project, processes: readonly (Presence | Session)[]): Promise<string> {
  const { root, env, now } = project;
  return JSON.stringify([
    processes.filter(each => isAlive(each, now())).map(({ beatAt: _, ...shown }) => shown),
    // The store reports two commits that come close together as one.
    await lastLogged(project),
    readTier(root, env),
    killSwitch(root, env),
    fileStamp(join(root, paths.pipeline)),
    // Ages are shown in minutes.
    Math.floor(now() / minuteMs),
  ]);
}

/** From the first look on, `onCommit` hears of every commit, heartbeats too. */
export function openLookout(project: Project, onCommit?: () => void): Lookout {
  let commitsHeard = 0;
  let newestBeat = 0;
  let glance: string | undefined;
  let caughtUpAt = -Infinity;
  let unwatch: (() => void) | undefined;

  /** A record's version is the number of its commit, so a gap between heartbeats is a commit of something else. */
  function areAllCommits(versions: readonly number[], heard: number): boolean {
    const fresh = versions.filter(version => version > newestBeat);
    const before = newestBeat;
    newestBeat = Math.max(before, ...fresh);
    return newestBeat - before === fresh.length && heard <= fresh.length;
  }

  async function look(): Promise<boolean> {
    unwatch ??= project.store.watch(() => {
      commitsHeard++;
      onCommit?.();
    });
    if (Math.abs(project.now() - caughtUpAt) >= beatEveryMs) {
      caughtUpAt = project.now();
      // Loaded here, so that a first frame does not wait for it.
      await (await import('./catch-up.ts')).catchUpIfPossible(project);
    }
    const [heard, before] = [commitsHeard, glance];
    commitsHeard = 0;
    const beats = await readHeartbeats(project);
    const versions = beats.map(({ version }) => version);
    const processes = beats.map(({ value }) => value);
    glance = await glanceAt(project, processes);
    return !areAllCommits(versions, heard) || glance !== before;
  }

  return {
    stop: () => unwatch?.(),
    hasChanged: () =>
      look().catch(() => {
        glance = undefined;
        return true;
      }),
  };
}
