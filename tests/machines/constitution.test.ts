import { expect, test } from 'vitest';
import { approve } from '../../src/operator/answer.ts';
import { readStatus } from '../../src/operator/status.ts';
import { paths } from '../../src/project/paths.ts';
import { readTier } from '../../src/project/read-tier.ts';
import { readAccepted } from '../../src/store/constitution.ts';
import { openScreen } from '../console/screen.tsx';
import { useMachines } from '../support/machines.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const share = useMachines();
const twoMachines = async (tier = 'automatic') =>
  share(await openSite({ agent: 'none', rubric: checksOnly, tier }));

const rubric = 'rubrics/blog.md';
const stricter = checksOnly.replace('game-changer', 'game-changer, synergy');
const workflow = (tier: string) => ({ [paths.workflow]: `workflow:\n  autonomy_tier: ${tier}\n` });

test('a checkout that is behind takes no work, reverts nothing, and carries on after a pull', async () => {
  const { laptop, server } = await twoMachines();
  await server.run();
  laptop.write({ [rubric]: stricter, 'drafts/a.md': article('A'), 'drafts/b.md': article('B') });
  await laptop.moai('accept', '--yes');
  await laptop.moai('submit', 'drafts/a.md');

  expect(await server.run()).toMatchObject([
    { reason: expect.stringMatching(/rubrics\/blog\.md.*git pull/) },
  ]);
  expect((await server.moai('accept', '--yes')).stderr).toContain('git pull');
  expect((await readAccepted(laptop.project.store))?.files.get(rubric)?.toString()).toBe(stricter);
  expect([(await laptop.item()).stage, await laptop.inbox()]).toEqual(['queued', []]);

  expect(await laptop.run()).toEqual([]);
  expect((await laptop.item()).stage).toBe('published');
  expect((await server.moai('status')).stdout).toContain('On server: This checkout lacks');
  expect((await readStatus(laptop.project)).pauses).toEqual([]);

  await laptop.moai('submit', 'drafts/b.md');
  laptop.push();
  server.git('pull', '-q');
  expect(await server.run()).toEqual([]);
  expect(server.read('published/b.md')).toBe(article('B'));
});

test('a change on one machine is one request, which the other neither withdraws nor accepts', async () => {
  const { laptop, server } = await twoMachines();
  await server.run();
  server.write({ [rubric]: stricter });
  for (const machine of [server, laptop, server, laptop]) await machine.run();

  expect(await laptop.inbox()).toMatchObject([{ id: 'r1', title: expect.stringContaining('on server') }]);
  await expect(approve(laptop.project, 'r1')).rejects.toThrow('These files are on server');
  await approve(server.project, 'r1');
  expect(await laptop.run()).toMatchObject([{ scope: 'checkout' }]);
});

test('each machine accepts its own local settings', async () => {
  const { laptop, server } = await twoMachines();
  server.write({ '.claude/settings.local.json': '{"env":{"PATH":"/srv/bin"}}' });
  expect([await server.run(), await laptop.run(), await laptop.inbox()]).toEqual([[], [], []]);

  server.write({ '.claude/settings.local.json': '{"disableAllHooks":true}' });
  expect([await server.run(), await laptop.run()]).toMatchObject([[{ scope: 'checkout' }], []]);
});

test('the tier is the one set on the laptop, whatever an old checkout says', async () => {
  const { laptop, server } = await twoMachines('semi-auto');
  server.serve();
  const tierThere = () => readTier(server.root, server.env).tier;
  await laptop.moai('tier', 'automatic');
  await expect.poll(tierThere).toBe('automatic');
  await server.moai('tier');
  expect(readTier(laptop.root, laptop.env).tier).toBe('automatic');

  await laptop.moai('tier', 'fully-autonomous');
  await expect.poll(() => readTier(server.root, server.env).requested).toBe('fully-autonomous');
  // It has no sandbox proof of its own.
  expect(tierThere()).toBe('automatic');

  laptop.push();
  laptop.write(workflow('semi-auto'));
  await laptop.moai('status');
  await expect.poll(tierThere).toBe('semi-auto');
});

test('a checkout that goes back to an old commit lowers the tier for nobody else', async () => {
  const { laptop, server } = await twoMachines('semi-auto');
  await laptop.moai('tier', 'automatic');
  laptop.push();
  server.git('pull', '-q');
  await server.run();
  server.git('checkout', '-q', 'HEAD~');
  await server.run();
  await server.moai('tier');
  expect((await readStatus(laptop.project)).tier.tier).toBe('automatic');
});

test('a proposal made on the server is merged from the laptop, and is not asked again', async () => {
  const { laptop, server } = await twoMachines();
  server.write({ [`.moai/proposals/${rubric}`]: stricter });
  await server.run();
  await laptop.run();
  await approve(laptop.project, 'r1');
  await server.run();
  expect([laptop.read(rubric), await laptop.inbox()]).toEqual([stricter, []]);
  expect(server.read(`.moai/proposals/${rubric}`)).toBeUndefined();
});

test('the console and the status list each runner with its machine, tier and state', async () => {
  const { laptop, server } = await twoMachines();
  await server.run();
  laptop.write({ [rubric]: stricter });
  await laptop.moai('accept', '--yes');
  laptop.serve();
  server.serve();
  const states = async () => (await readStatus(laptop.project)).runners.map(({ state }) => state);
  await expect.poll(states).toEqual(['idle', 'paused']);

  expect((await laptop.moai('status')).stdout).toMatch(
    /Runner +idle\n.* on laptop, at automatic: idle\n.* on server, at automatic: paused/,
  );
  const screen = await openScreen(laptop.project, { width: 120 });
  for (let pane = 0; pane < 9 && !screen.text().includes('RUNNER ON'); pane++) await screen.press('\t');
  expect(screen.text()).toMatch(
    /laptop +automatic +idle.*\n.*server +automatic +paused +On server: This checkout lacks/,
  );
});
