// What more runners give on PostgreSQL, and what one item costs the database.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { startScriptedModel } from '../src/claude/scripted-model.ts';
import { scriptedEnv } from '../tests/support/claude.ts';
import { type Postgres, postgresPrograms, runSql, startPostgres } from '../tests/support/postgres.ts';
import { putDraft } from './drafts.ts';
import { type Figure, ms, type Process } from './measure.ts';
import { newProject, put, scratchFolder, timeMoai } from './scratch.ts';

const reviewMs = 2000;

async function queued(server: Postgres, env: NodeJS.ProcessEnv, drafts: number, rubric?: string) {
  const url = await server.newDatabase();
  const shared = { ...env, MOAI_STORE_URL: url };
  const { cwd } = await newProject(shared, '--autonomy-tier', 'automatic');
  if (rubric) put(cwd, 'rubrics/blog.md', rubric);
  const project = { cwd, env: shared };
  // The first runner sets the database up.
  await timeMoai(['run', '--until-idle'], project);
  await timeMoai(['submit', ...Array.from({ length: drafts }, (_, n) => putDraft(cwd, n))], project);
  return { project, url };
}

function busyMs(): number {
  return cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0);
}

/** Works the queue off, and fails unless every item was published. */
async function workOff({ project, url }: { project: Process; url: string }, runners: number, drafts: number) {
  const [start, busyAtStart] = [performance.now(), busyMs()];
  const run = () => timeMoai(['run', '--until-idle', '--jobs', '1'], project);
  await Promise.all(Array.from({ length: runners }, run));
  const time = performance.now() - start;
  const load = (busyMs() - busyAtStart) / time;
  const [row] = await runSql(url, "SELECT count(*) FROM moai.events WHERE kind = 'published'");
  if (Number(row?.count) !== drafts) throw new Error(`${row?.count} of ${drafts} drafts were published.`);
  const perMinute = (drafts / time) * 60_000;
  const shown = `${perMinute.toFixed(1)} a minute, ${load.toFixed(1)} of ${cpus().length} cores busy`;
  return { perMinute, shown };
}

async function* throughput(server: Postgres, env: NodeJS.ProcessEnv): AsyncIterable<Figure> {
  const each = 12;
  const withRunners = async (runners: number) =>
    workOff(await queued(server, env, runners * each), runners, runners * each);
  const [one, four] = [await withRunners(1), await withRunners(4)];
  const gain = four.perMinute / one.perMinute;
  yield {
    what: `Four runners with \`--jobs 1\`; the model answers in ${reviewMs} ms`,
    moai: `${four.shown} (${gain.toFixed(2)} times)`,
    beside: `one runner: ${one.shown}`,
    target: { is: '3.5 times', met: gain >= 3.5 },
  };
}

/** What the server has spent so far. Its processor time is that of the connections which have ended. */
async function spent(url: string) {
  // A connection reports its counts as it ends.
  await setTimeout(1500);
  const [row] = await runSql<Record<string, string>>(
    url,
    `SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1) AS pid, (SELECT last FROM moai.commits) AS commits,
      pg_current_wal_lsn() - '0/0' AS wal, pg_database_size(datname) AS size, xact_commit AS statements
    FROM pg_stat_database WHERE datname = current_database()`,
  );
  const ticks = readFileSync(`/proc/${row?.pid}/stat`, 'utf8').split(') ')[1]?.split(' ').slice(11, 15) ?? [];
  const cpuMs = ticks.reduce((sum, count) => sum + Number(count) * 10, 0);
  return (name: string) => (name === 'cpuMs' ? cpuMs : Number(row?.[name]));
}

async function* costPerItem(
  server: Postgres,
  env: NodeJS.ProcessEnv,
  runners: number,
): AsyncIterable<Figure> {
  const drafts = 300;
  const queue = await queued(server, env, drafts, '---\nchecks: { ban: [game-changer] }\n---\n');
  const before = await spent(queue.url);
  const { shown } = await workOff(queue, runners, drafts);
  const after = await spent(queue.url);
  const perItem = (name: string) => (after(name) - before(name)) / drafts;
  const kB = (name: string) => `${(perItem(name) / 1000).toFixed(0)} kB`;
  yield {
    what: `The database's cost of a 3.4 kB draft, checked and published with no model; runners: ${runners}`,
    moai: `${ms(perItem('cpuMs'))} of processor time, ${perItem('statements').toFixed(0)} statements, ${perItem('commits').toFixed(1)} commits, ${kB('wal')} of WAL, ${kB('size')} more on disk`,
    beside: shown,
  };
}

export async function* benchMachines(): AsyncIterable<Figure> {
  if (!postgresPrograms() || process.platform !== 'linux')
    return yield { what: 'Several runners', moai: 'not measured: it needs Linux and PostgreSQL' };
  const server = await startPostgres();
  const model = await startScriptedModel(() => setTimeout(reviewMs, { text: 'RESULT: PASS' }));
  try {
    const env = scriptedEnv(model.url, scratchFolder());
    for (const runners of [1, 4]) yield* costPerItem(server, env, runners);
    yield* throughput(server, env);
  } finally {
    await model.close();
    await server.stop();
  }
}
