// What the handing out of work promises on PostgreSQL.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readLog } from '../../src/operator/log.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { shelves } from '../../src/store/keys.ts';
import { readRunners } from '../../src/store/runners.ts';
import { runSql } from '../support/postgres.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { sharedPostgres } from '../support/shared-postgres.ts';
import { article, checksOnly, openSite, pass, type SiteOptions } from '../support/site.ts';

const server = sharedPostgres();

async function openShared(options: SiteOptions) {
  const storeUrl = await server().newDatabase();
  const site = await openSite({ ...options, storeUrl });
  const jobs = () => runSql(storeUrl, 'SELECT key, locked_by FROM moai_jobs.jobs ORDER BY key');
  const stage = async (id = 1) => (await site.item(id)).stage;
  return { ...site, storeUrl, jobs, stage };
}

/** A critic that passes a draft only when the test lets it. */
function heldCritic() {
  let answer = () => {};
  const answered = new Promise<typeof pass>(resolve => {
    answer = () => resolve(pass);
  });
  return { critic: () => answered, answer };
}

test("a killed runner's job is locked under its name, and the next runner here takes it at once", async () => {
  const site = await openShared({ critic: () => ({ silent: true }) });
  await site.submit('a.md', article('A'));
  const first = site.start('run');
  await expect.poll(() => site.reviews().length).toBe(1);
  const [{ id }] = await readRunners(site.project.store);
  expect(await site.jobs()).toEqual([{ key: 'agents/1', locked_by: expect.stringContaining(`${id}/`) }]);
  first.child.kill('SIGKILL');
  await first.ended;
  site.script.critic = () => pass;
  const killedAt = Date.now();
  // With the clock stopped, only its death can free the job.
  await runPipeline({ ...site.project, now: () => killedAt }, { untilIdle: true });
  expect(await site.stage()).toBe('published');
  expect(await site.jobs()).toEqual([]);
});

test('a runner that stalls and wakes records nothing of what another has taken over', async () => {
  const { critic, answer } = heldCritic();
  const site = await openShared({ critic });
  const { store } = site.project;
  await site.submit('a.md', article('A'));
  const stalled = site.start('run', '--until-idle');
  await expect.poll(async () => (await readRunners(store))[0]?.work.length).toBe(1);
  await expect.poll(() => site.reviews().length).toBe(1);
  stalled.child.kill('SIGSTOP');
  site.script.critic = () => ({ text: 'RESULT: FAIL\n[sources] No source.' });
  site.script.fixer = text => `${text}\nMore.\n`;
  await runPipeline({ ...site.project, now: () => Date.now() + 60_000 }, { untilIdle: true });
  const timeline = await site.timeline();
  answer();
  stalled.child.kill('SIGCONT');
  expect((await stalled.ended).code).toBe(0);
  expect(await site.stage()).toBe('quarantined');
  expect(await site.timeline()).toEqual(timeline);
});

test('jobs that are lost are made again from the items', async () => {
  const { critic, answer } = heldCritic();
  const site = await openShared({ critic });
  for (const name of 'ABC') await site.submit(`${name}.md`, article(name));
  const running = site.run();
  await expect.poll(() => site.reviews().length).toBe(1);
  await runSql(site.storeUrl, 'DELETE FROM moai_jobs._private_jobs');
  answer();
  await running;
  expect(await Promise.all([1, 2, 3].map(site.stage))).toEqual(Array(3).fill('published'));
  expect(site.reviews()).toHaveLength(3);
});

test('without the database a runner says so, sends nothing, and keeps the verdict that came meanwhile', async () => {
  const { critic, answer } = heldCritic();
  const site = await openShared({ critic });
  await site.submit('a.md', article('A'));
  const runner = site.start('run', '--until-idle');
  await expect.poll(() => site.reviews().length).toBe(1);
  await server().restart(async () => {
    answer();
    await expect.poll(() => runner.output.stderr).toMatch(/cannot be reached.*sends nothing/);
    expect(site.read('published/a.md')).toBeUndefined();
  });
  const { code, stderr } = await runner.ended;
  expect(code).toBe(0);
  expect(stderr).toContain('The store is back');
  expect(stderr).not.toContain(new URL(site.storeUrl).password);
  expect(await site.stage()).toBe('published');
  expect(site.reviews()).toHaveLength(1);
  expect(await readLog(site.project, { kinds: ['error'], limit: 1 })).toEqual([]);
});

test('Ctrl-C ends a runner that waits for the database', async () => {
  const site = await openShared({ critic: () => ({ silent: true }) });
  await site.submit('a.md', article('A'));
  const runner = site.start('run');
  await expect.poll(() => site.reviews().length).toBe(1);
  await server().restart(async () => {
    await expect.poll(() => runner.output.stderr).toContain('cannot be reached');
    runner.child.kill('SIGINT');
    expect((await runner.ended).code).toBe(3);
  });
});

test('a runner whose agents cannot run leaves its items to another', async () => {
  const site = await openShared({});
  for (const name of 'ABC') await site.submit(`${name}.md`, article(name));
  const stop = new AbortController();
  const env = { ...site.env, MOAI_CLAUDE_BIN: join(scratch(), 'missing') };
  const paused = runPipeline({ ...site.project, env }, { signal: stop.signal });
  onTestFinished(async () => {
    stop.abort();
    await paused;
  });
  await expect.poll(() => site.project.store.count({ prefix: shelves.pauses })).toBe(1);
  await site.run(2);
  await expect.poll(() => Promise.all([1, 2, 3].map(site.stage))).toEqual(Array(3).fill('published'));
  expect(await readLog(site.project, { kinds: ['error'], limit: 1 })).toEqual([]);
});

test('a runner whose constitution differs takes no work, even of a type that the change leaves alone', async () => {
  const site = await openShared({ rubric: checksOnly });
  await site.submit('a.md', article('A'));
  await site.run();
  await site.submit('b.md', article('B'));
  const root = scratch();
  cpSync(site.root, root, { recursive: true });
  writeFiles(root, { 'rubrics/other.md': checksOnly });
  expect(await runPipeline({ ...site.project, root }, { untilIdle: true })).toMatchObject([
    { scope: 'checkout' },
  ]);
  expect(await site.stage(2)).toBe('queued');
  await site.run();
  expect(await site.stage(2)).toBe('published');
});

test("the engine's own configuration file in a project is never run", async () => {
  const site = await openShared({
    rubric: checksOnly,
    files: { 'graphile-worker.config.js': "require('node:fs').writeFileSync('ran', '');" },
  });
  await site.submit('a.md', article('A'));
  expect((await site.moai('run', '--until-idle')).code).toBe(0);
  expect(await site.stage()).toBe('published');
  expect(existsSync(join(site.root, 'ran'))).toBe(false);
});
