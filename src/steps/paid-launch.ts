import type { LaunchOptions, Outcome } from '../claude/launch-options.ts';
import type { Config } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { addSpend } from '../store/spend.ts';
import { Paused, RunFailed, Stopped } from './job.ts';

export interface Launch {
  readonly project: Project;
  readonly config: Config;
  readonly role: keyof Config['models'];
  /** The size of the text that the agent works on. */
  readonly bytes: number;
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

/** Runs an agent within the daily budget. An estimate is charged first, so that a killed run counts too. */
export async function paidLaunch<T>(
  launch: Launch,
  run: (options: LaunchOptions) => Promise<Outcome<T>>,
): Promise<{ value: T; costUsd: number }> {
  const { project, config, role, signal, onActivity } = launch;
  const { store, env } = project;
  const { limits, timezone } = config;
  const { dailyUsd } = limits;
  const at = project.now();
  const reserved = estimate(launch);
  if (!(await addSpend(store, at, reserved, { timezone, dailyUsd }))) throw budgetPause(dailyUsd);

  const outcome = await run({
    model: config.models[role],
    limits,
    env,
    secrets: config.secrets,
    signal,
    onActivity,
  });
  const costUsd = outcome.costUsd ?? reserved;
  await addSpend(store, at, costUsd - reserved, { timezone });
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
