// The sandbox proof, from the command line and from the web page. Root can make none, so nobody stands in for root.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { nobody } from '../scripts/nobody.mjs';
import type { View } from '../src/web/wire.ts';
import { cli, endOf } from '../tests/support/command.ts';
import type { Figure } from './measure.ts';
import type { Stocked } from './stocked.ts';
import { figuresOf, type Projects } from './time-runs.ts';

type Times = Record<string, number>;

const start = ({ cwd, env }: Stocked, ...args: string[]) =>
  endOf(spawn(process.execPath, [cli, ...args], { cwd, env, ...nobody, stdio: ['ignore', 'pipe', 'pipe'] }));

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const begun = performance.now();
  await work();
  return performance.now() - begun;
}

async function verify(project: Stocked): Promise<void> {
  const { code, stdout, stderr } = await start(project, 'sandbox', 'verify').ended;
  if (code !== 0) throw new Error(`The sandbox was not proven:\n${stdout}${stderr}`);
}

async function timePage(project: Stocked): Promise<Times> {
  const { child, output, ended } = start(project, 'web', '--no-open', '--port', '0');
  try {
    const started = await timeOf(() => Promise.race([once(child.stdout, 'data'), ended]));
    const { origin, hash } = new URL(output.stdout);
    const headers = { origin, authorization: `Bearer ${hash.replace('#token=', '')}` };
    async function ask(method: string, path: string) {
      const response = await fetch(origin + path, { method, headers });
      if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
      return response.json();
    }
    async function proofEnds(): Promise<void> {
      const { proof } = (await ask('GET', '/api/view')) as View;
      if (proof.running) return setTimeout(100).then(proofEnds);
      if (!proof.proven) throw new Error(proof.says);
    }
    // The first request also opens the store, and loads this process's own fetch.
    await ask('GET', '/api/view');
    return {
      '`web`, to its address': started,
      'POST /api/proof': await timeOf(() => ask('POST', '/api/proof')),
      'From that answer to the proof on the page': await timeOf(proofEnds),
      'POST /api/tier/fully-autonomous': await timeOf(() => ask('POST', '/api/tier/fully-autonomous')),
    };
  } finally {
    child.kill();
    await ended;
  }
}

async function timesOn(project: Stocked): Promise<Times> {
  const { cwd, env } = project;
  if (nobody) {
    chmodSync(dirname(cwd), 0o755);
    execFileSync('chown', ['-hR', `${nobody.uid}:${nobody.gid}`, cwd, env.HOME ?? cwd]);
  }
  return { '`sandbox verify`': await timeOf(() => verify(project)), ...(await timePage(project)) };
}

export async function* timeProof({ small, large }: Projects): AsyncIterable<Figure> {
  if (spawnSync(process.execPath, [cli, '--version'], { ...nobody, cwd: '/', env: {} }).status !== 0) {
    yield { what: 'The sandbox proof', moai: 'not measured: only root can run this Node or this checkout' };
    return;
  }
  const [onSmall, onLarge] = [await timesOn(small), await timesOn(large)];
  yield* figuresOf(onSmall, onLarge);
}
