import { resolve } from 'node:path';
import { machineZone } from '../project/config/time-zone.ts';
import { firingAfter } from '../project/config/writing-plan.ts';
import type { Config, ContentType } from '../project/config.ts';
import { fileStamp } from '../project/gates-file.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { queueing } from '../steps/intake/write-intake.ts';
import { withdrawAsk } from '../store/asks.ts';
import { combine, transact, unchanged } from '../store/commits.ts';
import { knowsHistory } from '../store/history.ts';
import { shelves } from '../store/keys.ts';
import { beatEveryMs } from '../store/runners.ts';
import { type Lull, readSchedules, type Schedule } from '../store/schedules.ts';
import { isMisdated } from '../text/local-time.ts';
import { askToSchedule, scheduleSubject } from './ask-to-schedule.ts';
import { nextTopic, quarantinesInARow } from './next-topic.ts';

type Scheduled = ContentType & { readonly schedule: string };

const isScheduled = (type: ContentType): type is Scheduled => type.schedule !== undefined;

/** One entry in the log for one cause, however many firings and runners meet it. */
function news(project: Project, type: string, before?: Lull, after?: Lull) {
  if (before?.cause === after?.cause) return [];
  const text = after?.reason ?? `Scheduled writing of ${type} carries on.`;
  return [{ ...stampOf(project), kind: after ? 'paused' : 'resumed', text } as const];
}

/** Deals with every firing that is due as one. The item, its topic and the schedule's place are one commit. */
function advance(project: Project, config: Config, type: Scheduled): Promise<Schedule> {
  const key = shelves.schedules + type.name;
  const rule = `${type.schedule} ${config.timezone ?? machineZone()}`;
  return transact(project.store, async () => {
    const now = project.now();
    const read = await project.store.get<Schedule>(key);
    const storing = (result: Schedule, also = {}) => {
      const events = news(project, type.name, read?.value.lull, result.lull);
      return { commit: combine(unchanged(key, read), { writes: { [key]: result }, events }, also), result };
    };
    // A new rule owes nothing for the time before it. Nor does a schedule wait for a date that a wrong clock gave it.
    if (read?.value.rule !== rule || isMisdated(read.value.since, now))
      return storing({ recent: [], ...read?.value, rule, since: now });
    const { since, recent, lull } = read.value;
    const isDue = (firingAfter(type.schedule, since, config.timezone) ?? Infinity) <= now;
    if (!isDue && !lull) return { result: read.value };
    const next = await nextTopic(project, config, type, recent);
    if (!isDue)
      return next.lull?.cause === lull?.cause
        ? { result: read.value }
        : storing({ ...read.value, lull: next.lull });
    if (next.lull) return storing({ rule, since: now, recent, lull: next.lull });
    const { commit, item } = await queueing(project, type.name, next.topic, ', on schedule');
    return storing({ rule, since: now, recent: [...recent, item.id].slice(-quarantinesInARow) }, commit);
  });
}

/** Returns a function that queues whatever topics are due. Between firings it only compares the time. */
export function keepSchedules(project: Project): (config: Config | undefined) => Promise<void> {
  const { root, store, now } = project;
  let known: Config | undefined;
  let types: Scheduled[] = [];
  let trust: 'unasked' | 'asked' | 'given' = 'unasked';
  const watched = new Map<string, { since: number; nextAt: number; lull?: { at: number; signs: string } }>();

  async function adopt(config: Config) {
    known = config;
    types = Object.values(config.content).filter(isScheduled);
    watched.clear();
    const dropped = (await readSchedules(store)).filter(
      ({ key }) => !types.some(({ name }) => key === shelves.schedules + name),
    );
    if (dropped.length > 0)
      await store.commit({ writes: Object.fromEntries(dropped.map(({ key }) => [key, undefined])) });
    if (types.length > 0) return;
    trust = 'unasked';
    await withdrawAsk(store, scheduleSubject, 'Nothing is scheduled any more.', stampOf(project));
  }

  async function isTrusted(): Promise<boolean> {
    if (trust === 'given' || (await knowsHistory(store))) trust = 'given';
    else if (trust === 'unasked') {
      await askToSchedule(project, types);
      trust = 'asked';
    }
    return trust === 'given';
  }

  /** Different whenever something has happened that could end a lull. */
  async function signsOf({ topics }: Scheduled): Promise<string> {
    const [latest] = await store.events({ reverse: true, limit: 1 });
    try {
      return `${latest?.seq} ${typeof topics === 'string' && fileStamp(resolve(root, topics))}`;
    } catch {
      return `${latest?.seq} unreadable`;
    }
  }

  async function needsLook(type: Scheduled): Promise<boolean> {
    const { since = 0, nextAt = -Infinity, lull } = watched.get(type.name) ?? {};
    if (now() >= nextAt || isMisdated(since, now())) return true;
    if (!lull || Math.abs(now() - lull.at) < beatEveryMs) return false;
    lull.at = now();
    return (await signsOf(type)) !== lull.signs;
  }

  return async config => {
    if (!config) return;
    if (config !== known) await adopt(config);
    if (types.length === 0 || !(await isTrusted())) return;
    for (const type of types) {
      if (!(await needsLook(type))) continue;
      const signs = await signsOf(type);
      const { since, lull } = await advance(project, config, type);
      const nextAt = firingAfter(type.schedule, since, config.timezone) ?? Infinity;
      watched.set(type.name, { since, nextAt, lull: lull && { at: now(), signs } });
    }
  };
}
