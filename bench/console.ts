// The console in a real pseudo-terminal, with its own runner, as "moai" opens it.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { quarantine, requeue } from '../src/operator/decide.ts';
import { openProject, type Project } from '../src/project/open-project.ts';
import { cli } from '../tests/support/command.ts';
import { runSql, startPostgres } from '../tests/support/postgres.ts';
import { realisticSeeds, seedItems } from '../tests/support/seed.ts';
import { openTerminal, type Terminal } from '../tests/support/terminal.ts';
import { type Figure, median, ms, percentile, sideBySide } from './measure.ts';
import { installPeer } from './peers.ts';
import { newProject, plainEnv, scratchFolder, timeMoai } from './scratch.ts';

type Size = readonly [columns: number, rows: number];

interface Place {
  readonly cwd: string;
  readonly env: Record<string, string>;
}

const sizes: readonly Size[] = [
  [80, 24],
  [200, 60],
];

const open = ({ cwd, env }: Place, [columns, rows]: Size, ...flags: string[]) =>
  openTerminal(process.execPath, [cli, ...flags], { cwd, env, columns, rows });

async function firstFrame(terminal: Terminal, wanted: string): Promise<number> {
  const at = await terminal.shows(wanted);
  terminal.type('q');
  await Promise.race([terminal.exited, setTimeout(1000)]);
  await terminal.close();
  return at - terminal.startedAt;
}

function peers() {
  const cwd = scratchFolder();
  const options = { cwd, env: plainEnv() };
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=b', '-c', 'user.email=b@example.com', ...args], options);
  git('init', '--quiet', '--initial-branch=main');
  git('commit', '--quiet', '--allow-empty', '--message=Start');
  const script = join(installPeer('ccmanager', '4.2.3'), 'dist/cli.js');
  const binary = join(
    installPeer(`@kodaikabasawa/ccmanager-${process.platform}-${process.arch}`, '4.4.3'),
    'bin/ccmanager',
  );
  chmodSync(binary, 0o755);
  return {
    onNode: () => firstFrame(openTerminal(process.execPath, [script], options), 'New Worktree'),
    native: () => firstFrame(openTerminal(binary, [], options), 'New Worktree'),
  };
}

const p95 = (what: string, samples: readonly number[], limit: number): Figure => ({
  what,
  moai: `${ms(percentile(samples, 0.95))} (median ${ms(median(samples))})`,
  target: { is: `p95 ${limit} ms`, met: percentile(samples, 0.95) <= limit },
});

/** Down and up the pipeline at the pace of a held key, each press until the new row and its detail show. */
async function keyTimes(terminal: Terminal, items: number, from = 1): Promise<number[]> {
  const samples: number[] = [];
  const span = Math.min(items - 1, 100);
  for (let press = 0, row = from; press < 200; press++) {
    const down = Math.floor(press / span) % 2 === (from === items ? 1 : 0);
    row += down ? 1 : -1;
    const start = performance.now();
    terminal.type(down ? 'j' : 'k');
    samples.push((await terminal.shows(` ${row} of ${items} `)) - start);
    await setTimeout(30);
  }
  return samples;
}

/** This process moves an item; the time runs from just before its commit until the screen shows it. */
async function changeTimes(terminal: Terminal, project: Project, id: number): Promise<number[]> {
  const samples: number[] = [];
  for (let change = 0; change < 60; change++) {
    const aside = change % 2 === 0;
    const start = performance.now();
    await (aside ? quarantine : requeue)(project, { id });
    samples.push((await terminal.shows(new RegExp(` ${id} +${aside ? 'quarantined' : 'queued'} `))) - start);
    await setTimeout(40);
  }
  return samples;
}

const proc = (pid: number, name: string) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
const megabytes = (pid: number) => Number(/VmRSS:\s+(\d+)/.exec(proc(pid, 'status'))?.[1]) / 1024;

/** In clock ticks, of which there are a hundred a second. */
function cpuUsed(pid: number): number {
  const fields = proc(pid, 'stat').split(') ')[1]?.split(' ') ?? [];
  return Number(fields[11]) + Number(fields[12]);
}

async function* atRestAndFlooded(terminal: Terminal, project: Project, at: string): AsyncIterable<Figure> {
  const { pid } = terminal;
  await setTimeout(10_000);
  const before = cpuUsed(pid);
  await setTimeout(20_000);
  const idle = (cpuUsed(pid) - before) / 20;
  yield { what: `Idle CPU, ${at}`, moai: `${idle.toFixed(2)}%`, target: { is: '0.5%', met: idle < 0.5 } };

  terminal.type('4');
  const memory = [megabytes(pid)];
  for (let event = 1; event <= 10_000; event++) {
    await project.store.commit({
      events: [{ at: Date.now(), kind: 'error', actor: 'runner', text: `Event ${event}.` }],
    });
    if (event % 10 === 0) await setTimeout(1);
    if (event % 2500 === 0) memory.push(await terminal.shows(`Event ${event}.`).then(() => megabytes(pid)));
  }
  yield {
    what: `Memory at every 2,500 of 10,000 events, ${at}`,
    moai: `${memory.map(Math.round).join(', ')} MB`,
    target: { is: '120 MB', met: Math.max(...memory) < 120 },
  };
}

async function seeded(items: number, env: Place['env']) {
  const { cwd } = await newProject(env);
  const project = openProject(cwd, env);
  await seedItems(project, realisticSeeds(items));
  return { place: { cwd, env }, project };
}

async function changeFigure(place: Place, project: Project, items: number): Promise<Figure> {
  await seedItems(project, [{ title: 'Moved by another process', stage: 'queued' }]);
  const watcher = open(place, [200, 60], '--no-run');
  await watcher.shows('Moved by another');
  const samples = await changeTimes(watcher, project, items + 1);
  await watcher.close();
  return p95(`Another process's change, ${items} items`, samples, 50);
}

async function* consoleAt(items: number): AsyncIterable<Figure> {
  const { place, project } = await seeded(items, plainEnv());

  const first = await sideBySide(9, {
    moai: () => firstFrame(open(place, [80, 24]), ` 1 of ${items} `),
    ...peers(),
  });
  yield {
    what: `First frame, ${items} items`,
    moai: `${ms(first.moai)} (1/${(first.onNode / first.moai).toFixed(1)})`,
    beside: `ccmanager 4.2.3 on Node ${ms(first.onNode)}; 4.4.3 native ${ms(first.native)}`,
    target: {
      is: '1/4, and ahead of native',
      met: first.moai * 4 <= first.onNode && first.moai < first.native,
    },
  };

  for (const size of sizes) {
    const at = `${items} items, ${size.join('x')}`;
    const terminal = open(place, size);
    await terminal.shows('runner: idle');
    yield p95(`Key to frame, ${at}`, await keyTimes(terminal, items), 16);
    if (size === sizes.at(-1)) yield* atRestAndFlooded(terminal, project, at);
    await terminal.close();
  }

  yield await changeFigure(place, project, items);
  await project.store.close();
}

export async function* benchConsole(): AsyncIterable<Figure> {
  for (const items of [10, 10_000]) yield* consoleAt(items);
}

async function* onPostgresAt(items: number, url: string): AsyncIterable<Figure> {
  const { place, project } = await seeded(items, { ...plainEnv(), MOAI_STORE_URL: url });
  // The server would have done this in the years that the items took, and would otherwise do it mid-measurement.
  await runSql(url, 'VACUUM ANALYZE');
  await runSql(url, 'CHECKPOINT');
  const times = await sideBySide(9, {
    'First frame': () => firstFrame(open(place, [80, 24]), ` 1 of ${items} `),
    'moai status': () => timeMoai(['status'], place),
    'moai list': () => timeMoai(['list'], place),
  });
  for (const [what, time] of Object.entries(times)) yield { what: `${what}, ${items} items`, moai: ms(time) };

  const terminal = open(place, [80, 24]);
  await terminal.shows('runner: idle');
  yield p95(`Key to frame, ${items} items`, await keyTimes(terminal, items), 16);
  terminal.type('G');
  await terminal.shows(` ${items} of ${items} `);
  yield p95(`Key to frame at the list's end, ${items} items`, await keyTimes(terminal, items, items), 16);
  await terminal.close();
  yield await changeFigure(place, project, items);
  await project.store.close();
}

export async function* benchConsoleOnPostgres(): AsyncIterable<Figure> {
  const postgres = await startPostgres();
  try {
    for (const items of [11, 100_000]) yield* onPostgresAt(items, await postgres.newDatabase());
  } finally {
    await postgres.stop();
  }
}
