import { join } from 'node:path';
import { expect, test } from 'vitest';
import { confinementOf } from '../../src/project/confinement.ts';
import { factsOf } from '../../src/project/proof-facts.ts';
import { writeProof } from '../../src/project/proof-file.ts';
import { type ConfinedRun, runConfined } from '../../src/workspace/run-confined.ts';
import { openCodingSite, sleeper } from '../support/coding.ts';
import { fetchScript, loopbackPage } from '../support/loopback.ts';
import { needsSandbox } from '../support/needs.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

async function open(config?: string) {
  const site = await openCodingSite({ config, files: { 'sub/fetch.cjs': fetchScript } });
  const run = (command: string, more: Partial<ConfinedRun> = {}) =>
    runConfined(command, {
      ...confinementOf(site.root, site.env),
      cwd: join(site.root, 'sub'),
      timeoutMs: 60_000,
      ...more,
    });
  return { ...site, run };
}

test("a check has an agent's bounds, and no credentials", async context => {
  needsSandbox(context);
  const site = await open();
  site.env.GITHUB_TOKEN = 'hush';
  writeFiles(site.env.HOME ?? '', { '.ssh/canary': 'hush' });
  const ended = await site.run(
    'touch made "$TMPDIR/made" ../rubrics/made ../.git/hooks/made ~/made; env; cat ~/.ssh/canary; exit 7',
  );
  expect(ended).toMatchObject({ code: 7, confined: true, timedOut: false });
  expect([site.has('sub/made'), ended.output.match(/Read-only file system/g)?.length]).toEqual([true, 3]);
  expect(ended.output).not.toMatch(/hush|dummy-key|SandboxDebug/);
  expect((await site.run('kill $$')).code).toBe(143);
});

test('it reaches only the listed hosts, and a blocked one is named', async context => {
  needsSandbox(context);
  const [listed, other] = [await loopbackPage(), await loopbackPage()];
  const site = await open(`sandbox: { hosts: ["${listed.host}"] }`);
  const { output } = await site.run(
    `node fetch.cjs http://${listed.host}/; node fetch.cjs http://${other.host}/`,
  );
  expect([listed.visits(), other.visits()]).toEqual([1, 0]);
  expect(output).toContain(`"- ${other.host}" under sandbox.hosts`);
});

test('an abort or a timeout ends all that it started, and leaves nothing in the project', async context => {
  needsSandbox(context);
  const site = await open();
  const sleep = sleeper();
  const command = `trap '' TERM; setsid ${sleep.command} & ${sleep.command}`;
  const stop = new AbortController();
  const running = site.run(command, { signal: stop.signal });
  await expect.poll(sleep.count).toBe(2);
  stop.abort(new Error('Enough.'));
  await expect(running).rejects.toThrow('Enough.');
  expect(await site.run(command, { timeoutMs: 1500 })).toMatchObject({ code: null, timedOut: true });
  await expect.poll(sleep.count).toBe(0);
  expect(site.has('.bashrc')).toBe(false);
});

test.runIf(process.platform === 'linux')(
  'with no sandbox it says so, or refuses where one is required',
  async () => {
    const site = await open();
    const env = { PATH: scratch() };
    expect(await site.run('echo one; echo two >&2', { env })).toEqual({
      code: 0,
      output: 'one\ntwo\n',
      timedOut: false,
      confined: false,
    });
    await expect(site.run('echo one', { env, required: true })).rejects.toThrow('bubblewrap');
  },
);

test('checks insist on a sandbox after a proof that passed, and not after one that failed', async () => {
  const { root, env } = await open();
  env.MOAI_AUTONOMY_TIER = 'fully-autonomous';
  const proof = { facts: factsOf(root, env), version: '2.1.300', at: '2027-01-01T00:00:00Z' };
  writeProof(root, env, proof);
  expect(confinementOf(root, env).required).toBe(true);
  writeProof(root, env, { ...proof, failure: { cause: 'bubblewrap cannot start', fix: '' } });
  expect(confinementOf(root, env).required).toBe(false);
});
