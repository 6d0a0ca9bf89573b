import type { LaunchOptions, Outcome } from '../claude/launch-options.ts';
import type { Config } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { addSpend, spending } from '../store/spend.ts';
import { type Job, Paused, RunFailed, Stopped } from './job.ts';
import { recordAfresh } from './record-afresh.ts';

export interface Launch {
  readonly project: Project;
  readonly config: Config;
  readonly role: keyof Config['models'];
  /** The size of the text that the agent works on. */
  readonly bytes: number;
  /** The step that it is part of, if any. The charges then go into commits that the step makes anyway. */
  readonly job?: Job;
  readonly signal?: AbortSignal;
  readonly onActivity?: (doing: string) => void;
}

/** What a launch is taken to have cost if it is killed before it can say: five cents, and a cent a kilobyte. */
export const estimate = ({ bytes, config }: Pick<Launch, 'bytes' | 'config'>) =>
  Math.min(config.limits.launchUsd, 0.05 + bytes / 100_000);

function budgetPause(dailyUsd: number): Paused {
  return new Paused({
    scope: 'agents',
    reason: `Today's budget of $${dailyUsd} is spent. Agents carry on tomorrow, or once limits.dailyUsd in pipeline.yaml is raised.`,
  });
}

/** Charges the estimate, or throws. A queued item is marked as started in the same commit. */
async function reserve({ project: { store }, config, job }: Launch, at: number, usd: number): Promise<void> {
  const { timezone } = config;
  const { dailyUsd } = config.limits;
  if (job?.item.stage !== 'queued') {
    if (await addSpend(store, at, usd, { timezone, dailyUsd })) return;
    throw budgetPause(dailyUsd);
  }
  const isInTurn = await recordAfresh(job, async () => {
    const { spent, commit } = await spending(store, at, usd, timezone);
    if (spent >= dailyUsd) throw budgetPause(dailyUsd);
    return { event: { type: 'started' }, also: commit };
  });
  if (!isInTurn) throw new Stopped();
}

/** Runs an agent within the daily budget. An estimate is charged first, so that a killed run counts too. */
export async function paidLaunch<T>(
  launch: Launch,
  run: (options: LaunchOptions) => Promise<Outcome<T>>,
): Promise<{ value: T; costUsd: number }> {
  const { project, config, role, job, signal, onActivity } = launch;
  const { store, env } = project;
  const { limits, timezone } = config;
  const at = project.now();
  const reserved = estimate(launch);
  await reserve(launch, at, reserved);

  const outcome = await run({
    model: config.models[role],
    limits,
    env,
    secrets: config.secrets,
    signal,
    onActivity,
  });
  const costUsd = outcome.costUsd ?? reserved;
  if (job) job.carry(async () => (await spending(store, at, costUsd - reserved, timezone)).commit);
  else await addSpend(store, at, costUsd - reserved, { timezone });
  if (outcome.ok) return { value: outcome.value, costUsd };

  const { failure } = outcome;
  switch (failure.kind) {
    case 'unavailable':
      throw new Paused({ scope: 'agents', reason: failure.message });
    case 'limit':
      throw new Paused({ scope: 'agents', reason: failure.message, until: failure.resumeAt });
    case 'stopped':
      throw new Stopped(failure.message);
    case 'error':
      throw new RunFailed(failure.message, costUsd);
    default:
      return failure satisfies never;
  }
}

/** Runs a step's agent, within the daily budget. */
export function launchFor<T>(
  job: Job,
  { role, bytes }: Pick<Launch, 'role' | 'bytes'>,
  run: (options: LaunchOptions) => Promise<Outcome<T>>,
): Promise<{ value: T; costUsd: number }> {
  const { project, config, signal } = job;
  return job.asAgent(onActivity =>
    paidLaunch({ project, config, role, bytes, job, signal, onActivity }, run),
  );
}
