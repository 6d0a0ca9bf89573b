import { isInDoubt, type Wait } from '../pipeline/send.ts';
import type { Config } from '../project/config.ts';
import { missingCredentials, missingFor } from '../publish/credentials.ts';
import type { Pause } from '../store/runners.ts';
import { type Job, Paused } from './job.ts';
import { subjectOf } from './judging/subject.ts';
import { type Clearance, clearanceOf, legsFor, type Stop } from './sending/clearance.ts';
import type { Leg } from './sending/leg.ts';
import { resolveDoubt } from './sending/resolve-doubt.ts';
import { send, waitUntil } from './sending/send.ts';

/** After this long, a slow destination no longer keeps the next one, or the next item, waiting. */
const patienceMs = 2000;

export function credentialPause(config: Config, env: NodeJS.ProcessEnv): Pause | undefined {
  const reason = missingCredentials(config, env);
  return reason ? { scope: 'credentials', reason } : undefined;
}

type Progress = { readonly wait?: Wait; readonly stop?: Stop };

async function advance(job: Job, leg: Leg, clear: () => Promise<Clearance>): Promise<Progress> {
  if (leg.send?.state === 'refused' || missingFor(leg.options, job.project.env).length > 0) return {};
  const next = isInDoubt(leg.send) ? await resolveDoubt(job, leg, leg.send) : 'repeat';
  if (next === 'repeat') return send(job, leg, clear);
  return next === undefined ? {} : { wait: waitUntil(leg, next) };
}

const endsSoon = (work: Promise<unknown>) =>
  new Promise<boolean>(resolve => {
    const timer = setTimeout(resolve, patienceMs, false);
    const ended = () => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(ended, ended);
  });

/** Takes each destination as far as it can go now. They go in their order, and none waits for another's fate. */
export async function publish(job: Job): Promise<void> {
  const { project, config } = job;
  const subject = await subjectOf(job);
  const legs = await legsFor(job, subject);
  const due = legs.filter(leg => leg.send?.state !== 'sent');

  const started: Promise<Progress>[] = [];
  for (const leg of due) {
    const progress = advance(job, leg, () => clearanceOf(job, subject, legs));
    started.push(progress);
    if (!(await endsSoon(progress))) await job.onWait(true);
  }
  // Nothing is left running when the lease is given up.
  await Promise.allSettled(started);
  const results = await Promise.all(started);

  const stop = results.find(result => result.stop)?.stop;
  if (stop) return void (await job.record([stop.event], stop.also));
  const waits = due.map((leg, index) => results[index]?.wait ?? waitUntil(leg, project.now()));
  await job.record([{ type: 'rested', waits }]);

  const lacking = due.some(leg => missingFor(leg.options, project.env).length > 0);
  const pause = lacking && credentialPause(config, project.env);
  if (pause) throw new Paused(pause);
}
