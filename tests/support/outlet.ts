import { listInbox } from '../../src/operator/lists.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { checksOnly, openSite, prose } from './site.ts';

export const minutes = (count: number) => count * 60_000;

/** A clock that moves only when a test moves it. */
export function stoppedClock(start = '2027-03-10T12:00:00Z') {
  const clock = { at: Date.parse(start), now: () => clock.at };
  return clock;
}

interface Outlet {
  readonly destination: object;
  readonly env?: NodeJS.ProcessEnv;
}

/** A project that publishes short posts to these destinations, with no agent and nobody to approve. */
export async function openOutlet(
  outlets: readonly Outlet[],
  now: () => number,
  options: object = { gapMinutes: 0, perDay: 1000 },
  tier?: string,
) {
  const publish = outlets.map(({ destination }) => ({ ...options, ...destination }));
  const pipeline = JSON.stringify({
    agent: 'none',
    timezone: 'America/New_York',
    content: { blog: { publish } },
  });
  const site = await openSite({
    tier,
    rubric: checksOnly,
    files: { '.moai/config/pipeline.yaml': pipeline },
  });
  Object.assign(site.env, ...outlets.map(({ env }) => env));
  const project = { ...site.project, now };
  const textOf = (number: number) => `Post ${number}: ${prose(`post ${number}`, 20)}`;
  return {
    ...site,
    project,
    textOf,
    post: (number: number, more = '') => site.submit(`${number}.md`, `${textOf(number)}${more}\n`, project),
    run: () => runPipeline(project, { untilIdle: true, jobs: 1 }),
    inbox: async () => (await listInbox(project, {}, { limit: 1000 })).rows,
  };
}
