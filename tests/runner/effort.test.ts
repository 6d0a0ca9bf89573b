// How much a runner asks of the store, at work and at rest.
import { expect, onTestFinished, test, vi } from 'vitest';
import { watchOutages } from '../../src/runner/outage.ts';
import { announce } from '../../src/runner/presence.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { keys, shelves } from '../../src/store/keys.ts';
import { beatEveryMs, isAlive, readRunners } from '../../src/store/runners.ts';
import { spentOn } from '../../src/store/spend.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

test('a draft is reviewed and published in seven commits, and the day is charged what the critic cost', async () => {
  const site = await openSite();
  await site.run();
  await site.submit('a.md', article('A'));
  const { store } = site.project;
  const commit = vi.spyOn(store, 'commit');
  await site.run();
  const written = commit.mock.calls.map(([{ writes = {} }]) => Object.keys(writes));
  expect(written.filter(names => !names[0]?.startsWith(shelves.runners))).toHaveLength(7);
  const [passed] = await store.events({ kinds: ['passed'], limit: 1 });
  expect(await spentOn(store, Date.now())).toBeCloseTo(passed.costUsd, 6);
  expect(await store.get(keys.lease(1))).toBeUndefined();
});

test('a runner is always seen to be alive, and beats less often while it has no work', async () => {
  const site = await openSite({ rubric: checksOnly });
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const project = { ...site.project, now: () => Date.now() };
  const presence = await announce(project, watchOutages(new AbortController().signal), expect.unreachable);
  const commit = vi.spyOn(project.store, 'commit');
  async function commitsInAMinute() {
    commit.mockClear();
    for (let beat = 0; beat < 12; beat++) {
      await vi.advanceTimersByTimeAsync(beatEveryMs);
      expect(isAlive((await readRunners(project.store))[0], Date.now() + 2 * beatEveryMs)).toBe(true);
    }
    return commit.mock.calls.length;
  }
  expect(await commitsInAMinute()).toBe(4);
  presence.report(1, { item: 1, step: 'review', since: 0 });
  expect(await commitsInAMinute()).toBe(13);
  await presence.leave();
});

test('an idle runner reads no list again until an item has changed', async () => {
  const site = await openSite({ rubric: checksOnly });
  const { store } = site.project;
  const [list, get] = [vi.spyOn(store, 'list'), vi.spyOn(store, 'get')];
  const stop = new AbortController();
  const at = Date.now();
  const running = runPipeline({ ...site.project, now: () => at }, { signal: stop.signal });
  const turns = () => get.mock.calls.filter(([key]) => key === keys.laneMark('agents')).length;
  async function wake() {
    const before = turns();
    await store.commit({ writes: { poke: true } });
    await expect.poll(turns).toBeGreaterThan(before);
  }
  await wake();
  await wake();
  list.mockClear();
  await wake();
  await wake();
  expect(list).not.toHaveBeenCalled();
  await site.submit('a.md', article('A'));
  await expect.poll(() => site.read('published/a.md')).toBeDefined();
  stop.abort();
  await running;
});
