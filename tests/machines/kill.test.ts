import { expect, test } from 'vitest';
import { kill } from '../../src/operator/kill.ts';
import { killSwitch } from '../../src/project/kill-switch.ts';
import { useMachines } from '../support/machines.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const share = useMachines();
const files = { 'drafts/a.md': article('A') };

test('the switch ends an agent on another machine, and is lifted from any of them', async () => {
  const site = await openSite({ files, critic: () => new Promise(() => {}) });
  const { laptop, server } = await share(site);
  await laptop.moai('submit', 'drafts/a.md');
  server.serve();
  await expect.poll(() => site.reviews()).toHaveLength(1);
  expect((await laptop.moai('kill')).stderr).toBe('');
  await expect
    .poll(async () => (await laptop.moai('status')).stdout)
    .toContain('on server, at automatic: paused\n');

  site.script.critic = () => ({ text: 'RESULT: PASS' });
  await server.moai('resume');
  await expect.poll(() => laptop.item()).toMatchObject({ stage: 'published', errors: 0 });
  expect((await laptop.moai('status')).stdout).not.toContain('Killed');
});

test('nothing is sent when the switch is thrown elsewhere just after the intent is stored', async () => {
  const { laptop, server } = await share(await openSite({ files, rubric: checksOnly }));
  await laptop.moai('submit', 'drafts/a.md');
  const { store } = server.project;
  const { commit } = store;
  store.commit = async each => {
    const version = await commit(each);
    if (each.events?.some(({ kind }) => kind === 'sending')) await kill(laptop.root, laptop.env);
    return version;
  };
  expect(await server.run()).toMatchObject([{ reason: expect.stringContaining('kill switch') }]);
  expect(server.read('published/a.md')).toBeUndefined();
});

test('with the database down the switch stops this machine, says so, and reaches the others later', async () => {
  const { database, laptop, server } = await share(await openSite({ rubric: checksOnly }));
  await database.restart(async () => {
    const { code, stderr } = await laptop.moai('kill');
    expect([code, stderr]).toEqual([0, expect.stringContaining('did not reach the others')]);
    expect(stderr).not.toContain(new URL(database.url).password);
    expect((await laptop.moai('resume')).code).toBe(3);
    expect(killSwitch(laptop.root, laptop.env)).toBeDefined();
  });
  await laptop.moai('status');
  expect((await server.moai('status')).stdout).toContain('Killed');
});
