// How long each pane of the console takes to open, and each route of the web page to answer.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type PaneName, paneNames } from '../src/console/panes.ts';
import { cli } from '../tests/support/command.ts';
import { openTerminal } from '../tests/support/terminal.ts';
import { sideBySide } from './measure.ts';
import type { Stocked } from './stocked.ts';

/** What shows only once the pane has read what it needs. */
const marks: Record<PaneName, RegExp> = {
  pipeline: /Items.* 1 of \d/,
  inbox: /Requests.* 1 of \d/,
  quarantine: /Set aside.* 1 of \d/,
  activity: /Events.* 1 of \d/,
  sessions: /No session is open/,
  tier: /In force: /,
  specs: /No SPECs yet/,
  stats: /waiting now/,
};

/** From the key to the pane's first full frame. The first pane is timed from the start of the process. */
export async function timePanes({ cwd, env }: Stocked): Promise<Record<string, number>> {
  const terminal = openTerminal(process.execPath, [cli, '--no-run'], { cwd, env, columns: 120, rows: 40 });
  const times: Record<string, number> = {};
  try {
    for (const [at, name] of paneNames.entries()) {
      const start = at === 0 ? terminal.startedAt : performance.now();
      if (at > 0) terminal.type(String(at + 1));
      times[at === 0 ? `Start to the ${name} pane` : `The ${name} pane`] =
        (await terminal.shows(marks[name])) - start;
    }
    terminal.type('q');
    await terminal.exited;
  } finally {
    await terminal.close();
  }
  return times;
}

const routes = [
  'GET /',
  'GET /main.js',
  'GET /style.css',
  'GET /icon.svg',
  'GET /api/view',
  'GET /api/view?items=100&inbox=20',
  'POST /api/kill',
  'POST /api/resume',
  'POST /api/tier/automatic',
  'POST /api/tier/semi-auto',
];

export async function timeRoutes({ cwd, env }: Stocked): Promise<Record<string, number>> {
  const args = [cli, 'web', '--no-open', '--port', '0', '--json'];
  const server = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(server, 'close');
  try {
    const [line] = await Promise.race([once(server.stdout, 'data'), closed]);
    const { origin, hash } = new URL(JSON.parse(String(line)).url);
    const headers = { origin, authorization: `Bearer ${hash.replace('#token=', '')}` };
    const time = async (route: string) => {
      const [method, path] = route.split(' ');
      const start = performance.now();
      const response = await fetch(origin + path, { method, headers });
      const body = await response.text();
      if (!response.ok) throw new Error(`${route} answered ${response.status}: ${body}`);
      return performance.now() - start;
    };
    return await sideBySide(5, Object.fromEntries(routes.map(route => [route, () => time(route)])));
  } finally {
    server.kill();
    await closed;
  }
}
