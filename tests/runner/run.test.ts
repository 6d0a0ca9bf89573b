import { expect, test } from 'vitest';
import { discard } from '../../src/operator/decide.ts';
import { readLog } from '../../src/operator/log.ts';
import { readStatus } from '../../src/operator/status.ts';
import { takeLease } from '../../src/runner/leases.ts';
import { recorderFor } from '../../src/runner/recorder.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { acceptAll } from '../support/accepted-site.ts';
import { onBothStores } from '../support/both-stores.ts';
import { article, checksOnly, pass } from '../support/site.ts';

async function queue(site, count) {
  const ids = Array.from({ length: count }, (_, index) => index + 1);
  for (const id of ids) await site.submit(`${id}.md`, article(`Draft ${id}`));
  return () => Promise.all(ids.map(id => site.item(id)));
}

const logged = (site, kind) => readLog(site.project, { kinds: [kind], limit: 100 });

function keepRunning(site) {
  const stop = new AbortController();
  const ended = runPipeline(site.project, { signal: stop.signal });
  return () => {
    stop.abort();
    return ended;
  };
}

onBothStores(openSite => {
  test('a rate limit pauses the runner and charges no item, and work goes on once it lifts', async () => {
    const site = await openSite({ critic: () => ({ status: 429, message: 'Rate limit reached' }) });
    const items = await queue(site, 10);
    const stop = keepRunning(site);
    await expect.poll(async () => (await readStatus(site.project)).runner).toBe('paused');
    for (const item of await items())
      expect(item).toMatchObject({ errors: 0, repairs: 0, versions: { length: 1 } });
    site.script.critic = () => pass;
    await expect
      .poll(async () => (await readStatus(site.project)).stages.published, { timeout: 90_000 })
      .toBe(10);
    await stop();
    expect(await logged(site, 'paused')).toHaveLength(1);
    expect((await readStatus(site.project)).pauses).toEqual([]);
  });

  test('an expired login gives one notice, also in status, and all five drafts go on after it is renewed', async () => {
    const site = await openSite({
      critic: () => ({ status: 401, message: 'OAuth session expired and could not be refreshed' }),
    });
    const items = await queue(site, 5);
    expect((await site.moai('run', '--until-idle')).code).toBe(3);
    await site.run();
    expect(await logged(site, 'paused')).toHaveLength(1);
    expect((await site.moai('status')).stdout).toMatch(/Paused .*log ?in/i);
    site.script.critic = () => pass;
    await site.run(2);
    for (const item of await items()) expect(item).toMatchObject({ stage: 'published', repairs: 0 });
    expect(await logged(site, 'error')).toEqual([]);
  });

  test('a silent agent is ended and counts as an error, while the other item finishes', async () => {
    const site = await openSite({
      config: 'limits: { silenceSeconds: 4 }',
      fixer: text => (site.repairs().length === 1 ? { silent: true } : text.replace('dubious', 'sound')),
    });
    await site.submit('a.md', article('A', 'This is dubious.'));
    await site.submit('b.md', article('B'));
    await site.run(2);
    expect((await logged(site, 'published')).map(entry => entry.item)).toEqual([2, 1]);
    expect(await site.timeline(1)).toContain('error');
    expect(await site.item(1)).toMatchObject({ repairs: 1 });
  });

  test('one error on several items pauses the runner and charges none', async () => {
    const site = await openSite({ critic: () => ({ status: 500, message: 'Down' }) });
    const items = await queue(site, 5);
    expect(await site.run()).toMatchObject([
      { reason: expect.stringContaining('Several items met the same error') },
    ]);
    for (const item of await items()) expect(item.errors).toBe(0);
    site.script.critic = () => pass;
    expect(await site.run(2)).toEqual([]);
    for (const item of await items()) expect(item.stage).toBe('published');
  });

  test("an item that was held before the error proved to be everyone's is let go", async () => {
    const site = await openSite({ rubric: checksOnly });
    const failing = (key, ...rest) =>
      key.startsWith('file/') ? Promise.reject(new Error('Down')) : site.project.store.get(key, ...rest);
    const stop = new AbortController();
    const store = { ...site.project.store, get: failing };
    const running = runPipeline({ ...site.project, store }, { signal: stop.signal });
    await site.submit('a.md', article('A'));
    await expect.poll(async () => (await site.item()).stage, { timeout: 20_000 }).toBe('held');
    for (const name of ['B', 'C']) await site.submit(`${name}.md`, article(name));
    await expect.poll(() => site.timeline(), { timeout: 20_000 }).toContain('requeued');
    stop.abort();
    await running;
    await site.run();
    expect(await site.item()).toMatchObject({ stage: 'published' });
  });

  test('several items that always fail are held in the end, and do not stop the rest', async () => {
    const site = await openSite({
      critic: ({ text }) => (/title: Draft [123]/.test(text) ? { text: 'Mostly fine.' } : pass),
    });
    const items = await queue(site, 4);
    await site.run();
    await site.run();
    expect((await items()).map(item => item.stage)).toEqual(['held', 'held', 'held', 'published']);
  });

  test('the daily budget stops new launches, and a draft that fails a check still moves', async () => {
    const site = await openSite({ config: 'limits: { dailyUsd: 0.0001 }' });
    const items = await queue(site, 2);
    await site.submit('c.md', article('C', 'A game-changer.'));
    expect(await site.run()).toMatchObject([{ reason: expect.stringContaining('budget') }]);
    expect((await items()).map(item => item.stage)).toEqual(['published', 'queued']);
    expect(await site.item(3)).toMatchObject({ stage: 'repairing', repairs: 1 });
    expect(site.reviews()).toHaveLength(1);
  });

  test('a rubric that breaks holds back its items without charging them, until it is mended', async () => {
    const site = await openSite({ rubric: checksOnly });
    const items = await queue(site, 2);
    site.write({ 'rubrics/blog.md': '---\nchecks: { bam: [x] }\n---\n' });
    expect(await site.run()).toMatchObject([{ reason: expect.stringContaining('rubrics/blog.md:2') }]);
    for (const item of await items()) expect(item).toMatchObject({ stage: 'queued', errors: 0 });
    site.write({ 'rubrics/blog.md': checksOnly });
    await acceptAll(site);
    expect(await site.run()).toEqual([]);
    for (const item of await items()) expect(item.stage).toBe('published');
  });

  test('a clean quit in the middle of a repair counts for nothing', async () => {
    const site = await openSite({ fixer: () => ({ silent: true }) });
    await site.submit('a.md', article('A', 'This is dubious.'));
    const runner = site.start('run');
    await expect.poll(() => site.repairs().length).toBe(1);
    runner.child.kill('SIGINT');
    expect((await runner.ended).code).toBe(0);
    expect(await site.item()).toMatchObject({ stage: 'repairing', repairs: 1, errors: 0, crashes: 0 });
    expect(await readStatus(site.project)).toMatchObject({ runner: 'none' });
  });

  test("a person's decision ends the agent that was working on the item", async () => {
    const site = await openSite({ critic: () => ({ silent: true }) });
    await site.submit('a.md', article('A'));
    const running = site.run();
    await expect.poll(() => site.reviews().length).toBe(1);
    await discard(site.project, { id: 1 });
    await running;
    expect(await site.timeline()).toEqual(['submitted', 'discarded']);
  });

  test('three runners never do the same step', async () => {
    const site = await openSite();
    const items = await queue(site, 6);
    const runs = await Promise.all([1, 2, 3].map(() => site.moai('run', '--until-idle')));
    expect(runs.map(run => run.code)).toEqual([0, 0, 0]);
    for (const item of await items()) expect(item.stage).toBe('published');
    expect(site.reviews()).toHaveLength(6);
    expect(await logged(site, 'sending')).toHaveLength(6);
  });

  test('a runner that has lost its lease records nothing', async () => {
    const site = await openSite();
    const { item } = await site.submit('a.md', article('A'));
    const lost = await takeLease(site.project.store, 'stalled', 1, Date.now());
    await takeLease(site.project.store, 'other', 1, Date.now());
    expect(await recorderFor(site.project, lost, item)([{ type: 'sending', destination: 'x' }])).toBe(false);
    expect(await site.item()).toMatchObject({ stage: 'queued', sends: {} });
  });
});
