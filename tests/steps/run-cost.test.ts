import { expect, test } from 'vitest';
import { approve } from '../../src/operator/answer.ts';
import { showItem } from '../../src/operator/show.ts';
import { spentOn } from '../../src/store/spend.ts';
import { bash } from '../support/coding.ts';
import { implement, openSpecSite } from '../support/spec-runs.ts';

test('a coder that is left waiting is charged what it spent, once', async () => {
  const site = await openSpecSite();
  const spent = () => spentOn(site.project.store, Date.now());
  await site.kickOff();
  const audit = await spent();
  const call = bash('node -e 0');
  site.play('coder', [call]);
  await site.run();
  expect(await site.inbox()).toMatchObject([{ id: 'r1', kind: 'tool' }]);
  expect((await spent()) - audit).toBeGreaterThan(0);
  expect((await spent()) - audit).toBeLessThan(0.2);

  await approve(site.project, 'r1');
  site.play('coder', [call, ...implement]);
  await site.run();
  const { item, costUsd } = await showItem(site.project, 1);
  expect(item.stage).toBe('done');
  expect(await spent()).toBeCloseTo(costUsd, 4);
});

test('a coder that is killed with moai still counts', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  site.play('coder', [{ silent: true }]);
  const runner = site.start('run');
  await expect.poll(() => site.requestsOf('coder').length, { timeout: 90_000 }).toBe(1);
  runner.child.kill('SIGKILL');
  await runner.ended;
  expect(await spentOn(site.project.store, Date.now())).toBeGreaterThan(0.55);
});
