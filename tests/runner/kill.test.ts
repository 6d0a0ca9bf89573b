import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { kill, resume } from '../../src/operator/kill.ts';
import { readLog } from '../../src/operator/log.ts';
import { reviewFile } from '../../src/operator/review-file.ts';
import { readStatus } from '../../src/operator/status.ts';
import { killSwitch, watchKillSwitch } from '../../src/project/kill-switch.ts';
import { paths } from '../../src/project/paths.ts';
import { acceptedSite, keepRunning } from '../support/accepted-site.ts';
import { startMoai } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { article, openSite, wordCritic } from '../support/site.ts';

const never = () => new Promise<never>(() => {});

test.each([false, true])(
  'the switch ends a critic, uncharged, and a live runner carries on (all: %s)',
  async all => {
    const site = await openSite({ critic: never });
    await site.submit('a.md', article('A'));
    keepRunning(site);
    await expect.poll(() => site.reviews()).toHaveLength(1);
    await expect.poll(() => readStatus(site.project)).toMatchObject({ runners: [{ work: [{ item: 1 }] }] });
    await kill(site.root, site.env, { all });
    await expect
      .poll(() => readStatus(site.project))
      .toMatchObject({ killed: { all }, runner: 'paused', runners: [{ work: [] }] });
    site.script.critic = wordCritic;
    await resume(site.root, site.env);
    await expect.poll(async () => (await site.item()).stage).toBe('published');
    const kinds = (await readLog(site.project, { limit: 100 })).map(({ kind }) => kind);
    expect(kinds).toEqual(expect.arrayContaining(['killed', 'resumed']));
    expect(kinds).not.toContain('error');
  },
);

test('a repair that the switch cuts short is not used up', async () => {
  const site = await acceptedSite({
    fixer: () => {
      site.write({ '.moai/state/kill': '' });
      return { text: 'Done.' };
    },
  });
  await site.submit('a.md', article('A', 'A game-changer.'));
  expect(await site.run()).toMatchObject([{ reason: expect.stringContaining('kill switch') }]);
  expect(await site.item()).toMatchObject({ stage: 'repairing', repairs: 1, errors: 0 });
});

test('nothing is sent when the switch is thrown just after the intent is stored', async () => {
  const site = await acceptedSite();
  await site.submit('a.md', article('A'));
  const { store } = site.project;
  const { commit } = store;
  store.commit = each => {
    if (each.events?.some(({ kind }) => kind === 'sending')) site.write({ '.moai/state/kill': '' });
    return commit(each);
  };
  await site.run();
  expect(site.read('published/a.md')).toBeUndefined();
  store.commit = commit;
  await resume(site.root, site.env);
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'published', errors: 0 });
});

test('a review of a file ends at the switch, and does not start while it is on', async () => {
  const site = await openSite({ critic: never, files: { 'a.md': article('A') } });
  const review = () => reviewFile(site.project, join(site.root, 'a.md'));
  const running = review();
  await expect.poll(() => site.reviews()).toHaveLength(1);
  await kill(site.root, site.env);
  const stopped = { result: 'ERROR', error: expect.stringContaining('kill switch') };
  expect([await running, await review()]).toMatchObject([stopped, stopped]);
  expect(site.reviews()).toHaveLength(1);
});

test('kill and resume work with a damaged store', async () => {
  const cwd = scratch({ [paths.pipeline]: 'broken: [', [paths.store]: 'not a database'.repeat(99) });
  const env = { HOME: scratch() };
  const moai = (...args: string[]) => startMoai(args, { cwd, env }).ended;
  expect(await moai('kill')).toMatchObject({ code: 0, stderr: expect.stringContaining('not in the log') });
  expect((await moai('kill')).code).toBe(0);
  expect(killSwitch(cwd, env)).toMatchObject({ all: false });
  expect((await moai('resume')).code).toBe(0);
  expect(killSwitch(cwd, env)).toBeUndefined();
});

test('a switch that cannot be read is on', () => {
  const HOME = scratch();
  symlinkSync('.moai', join(HOME, '.moai'));
  expect(killSwitch(scratch(), { HOME })?.reason).toContain('cannot be read');
});

test('a watcher hears each move once, also where the folder does not exist yet', async () => {
  const env = { HOME: scratch() };
  const heard: unknown[] = [];
  onTestFinished(watchKillSwitch(scratch(), env, now => heard.push(now?.all)));
  await kill(undefined, env, { all: true });
  await expect.poll(() => heard).toEqual([true]);
  await resume(undefined, env);
  await expect.poll(() => heard).toEqual([true, undefined]);
});
