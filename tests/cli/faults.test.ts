import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openPauses } from '../../src/runner/pauses.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { explainFault } from '../../src/store/file/faults.ts';
import type { Store } from '../../src/store/store.ts';
import { cli } from '../support/command.ts';
import { minutes, stoppedClock } from '../support/outlet.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const open = () => openSite({ agent: 'none', rubric: checksOnly });

test('a run whose reader has left still does all its work', async () => {
  const site = await open();
  for (const title of ['A', 'B', 'C']) await site.submit(`${title}.md`, article(title));
  const { child, ended } = site.start('run', '--until-idle');
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await ended).code).toBe(0);
  expect((await site.json('status')).stages).toMatchObject({ published: 3 });
});

test('a log that is followed ends when its reader has left', async () => {
  const site = await open();
  await site.submit('a.md', article('A'));
  const { child, ended } = site.start('log', '--follow');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});

test.runIf(existsSync('/dev/full'))('output to a full disk is a failure that says so', async () => {
  const { root, env } = await open();
  const full = openSync('/dev/full', 'w');
  const ended = spawnSync(process.execPath, [cli, 'tier'], {
    cwd: root,
    env,
    stdio: ['ignore', full, 'pipe'],
    encoding: 'utf8',
  });
  closeSync(full);
  expect(ended).toMatchObject({ status: 3, stderr: expect.stringMatching(/^moai: .*the disk is full.*\n$/) });
});

test('a full disk pauses the work, and no item is charged for it', async () => {
  const site = await open();
  await site.submit('a.md', article('A'));
  const { store } = site.project;
  const full = explainFault('moai.db', Object.assign(new Error('full'), { code: 'SQLITE_FULL' }));
  // On a full disk, small records still fit in the pages that the store has.
  const commit: Store['commit'] = change =>
    change.events?.some(({ kind }) => kind === 'passed') ? Promise.reject(full) : store.commit(change);
  const pauses = await runPipeline({ ...site.project, store: { ...store, commit } }, { untilIdle: true });
  expect(pauses).toMatchObject([{ reason: expect.stringContaining('disk is full') }]);
  expect(await site.item()).toMatchObject({ errors: 0 });
  expect(await site.run()).toEqual([]);
  expect((await site.item()).stage).toBe('published');
});

test('a pause is not stretched by a clock that is put back', async () => {
  const clock = stoppedClock();
  const pauses = await openPauses({ ...(await open()).project, now: clock.now });
  await pauses.raise({ scope: 'agents', reason: 'No login.' });
  expect(pauses.holding('agents')).toBeDefined();
  clock.at -= minutes(600);
  expect(pauses.holding('agents')).toBeUndefined();
});
