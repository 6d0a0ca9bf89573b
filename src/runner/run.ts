import { setImmediate } from 'node:timers/promises';
import { followStore, keepFollowing } from '../project/follow-store.ts';
import { watchKillSwitch } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import { takeIncoming } from '../steps/intake/incoming.ts';
import { beatEveryMs, type Pause } from '../store/runners.ts';
import { isUnreachable } from '../store/unreachable.ts';
import { alarm } from './alarm.ts';
import { trackBlame } from './blame.ts';
import { configInForce } from './config-in-force.ts';
import { lackOfCredentials } from './credential-pause.ts';
import { openHandouts } from './handout.ts';
import { checkoutScope, keepConstitution } from './keep-constitution.ts';
import { keepSchedules } from './keep-schedules.ts';
import { timetableKeeper } from './keep-timetable.ts';
import { killNotices } from './kill-notices.ts';
import { type LaneState, openLane } from './lane.ts';
import { patientStore, watchOutages } from './outage.ts';
import { openPauses } from './pauses.ts';
import { announce } from './presence.ts';
import { openNotices } from './send-notices.ts';
import { specTidier } from './tidy-specs.ts';

export interface RunOptions {
  /** How many agents may run at once. */
  readonly jobs?: number;
  /** End when nothing can move without a person or the clock. */
  readonly untilIdle?: boolean;
  /** Ends the run. Steps in flight are stopped, count for nothing, and are done again by the next runner. */
  readonly signal?: AbortSignal;
  /** Hears that the store cannot be reached, which no log can tell, and that it is back. */
  readonly onOutage?: (news: string) => void;
}

const defaultJobs = 2;

/** Moves items until it is stopped. Resolves with the pauses that were holding work back at the end. */
export async function runPipeline(opened: Project, options: RunOptions = {}): Promise<Pause[]> {
  const clock = alarm();
  const broken = new AbortController();
  const over = new AbortController();
  const signal = AbortSignal.any([broken.signal, over.signal, ...(options.signal ? [options.signal] : [])]);
  signal.addEventListener('abort', clock.ring);
  const onEnd = (fault?: unknown) =>
    fault === undefined || isUnreachable(fault) ? clock.ring() : broken.abort(fault);
  const outages = watchOutages(signal, options.onOutage);
  const store = opened.store.url ? patientStore(opened.store, outages) : opened.store;
  const project = { ...opened, store, actor: 'runner' };
  const { now } = project;

  await followStore(project);
  const pauses = await openPauses(project);
  const presence = await announce({ ...project, store: opened.store }, outages, onEnd);
  const handouts = await openHandouts(project, presence.id, outages);
  const shift = {
    project,
    presence,
    handouts,
    pauses,
    blame: trackBlame(pauses),
    inHand: new Set<number>(),
    signal,
  };
  const lanes = [
    openLane(shift, 'agents', options.jobs ?? defaultJobs, onEnd),
    openLane(shift, 'sending', 1, onEnd),
  ];
  const constitution = keepConstitution(project, pauses);
  // Another machine may hold the accepted files, and can then do the work.
  const standsAside = () => pauses.of(checkoutScope) !== undefined;
  const tidySpecs = specTidier(project);
  const inForce = configInForce(project);
  const queueDueTopics = keepSchedules(project);
  const notices = await openNotices(project, onEnd);
  const keepTimetable = timetableKeeper(project);
  const killPause = killNotices(project);
  const unwatchKill = watchKillSwitch(project.root, project.env, clock.ring);
  const stopFollowing = keepFollowing(project);
  let killed: Pause | undefined;
  const unwatch = store.watch(clock.ring);

  /** A pause that holds no item back is over. Those for the checkout and for credentials stand with or without work. */
  async function liftNeedlessPauses(states: readonly LaneState[]) {
    for (const { scope } of pauses.all()) {
      if (scope === checkoutScope || states.some(state => state.pausedBy.has(scope))) continue;
      if (scope !== lackOfCredentials(project)?.scope) await pauses.lift(scope);
    }
  }

  /** One look at everything, then a sleep. True when the run is over. */
  async function turn(): Promise<boolean> {
    await takeIncoming(project);
    clock.reset();
    // The reset may have silenced the call to stop.
    if (signal.aborted) return true;
    await constitution.lookIfDue();
    const config = await inForce();
    await notices.tend(config);
    killed = await killPause();
    if (killed) {
      if (options.untilIdle) return true;
      await clock.sleep(beatEveryMs);
      return false;
    }
    await tidySpecs();
    await keepTimetable();
    await queueDueTopics(config);
    const states: LaneState[] = [];
    for (const lane of lanes) {
      // Signals and the console's keys get their turn, and the next agent is launched before anything is sent.
      await setImmediate();
      states.push(await lane.fill(!standsAside()));
    }
    if (!states.some(state => state.busy) && !clock.hasRung()) {
      await liftNeedlessPauses(states);
      if (options.untilIdle) {
        // The last agent may have left a proposal.
        await constitution.look();
        return true;
      }
    }
    const wakeAt = Math.min(pauses.nextTry(), ...states.map(state => state.wakeAt));
    await clock.sleep(Math.min(wakeAt - now(), beatEveryMs));
    return false;
  }

  try {
    const lack = lackOfCredentials(project);
    if (lack) await pauses.raise(lack);
    while (!signal.aborted) if (await turn().catch(onEnd)) break;
  } catch (fault) {
    broken.abort(fault);
  }

  // Agents that wait for a person are ended. Their requests stay in the inbox.
  over.abort();
  unwatch();
  unwatchKill();
  await stopFollowing();
  await Promise.all(lanes.map(lane => lane.drain()));
  await notices.close(options.untilIdle === true);
  await handouts.close();
  await presence.leave().catch(onEnd);
  broken.signal.throwIfAborted();
  return killed ? [killed, ...pauses.all()] : pauses.all();
}
