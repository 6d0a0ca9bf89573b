import { userInfo } from 'node:os';
import { expect, test } from 'vitest';
import { approve, reject } from '../../src/operator/answer.ts';
import { loadConfig } from '../../src/project/config.ts';
import { paths } from '../../src/project/paths.ts';
import { keepSchedules } from '../../src/runner/keep-schedules.ts';
import { keys, shelves } from '../../src/store/keys.ts';
import { addSpend } from '../../src/store/spend.ts';
import { useMachines } from '../support/machines.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const share = useMachines();

test('a draft from the laptop is reviewed, repaired and published on a server that has an older copy', async () => {
  const files = { 'drafts/a.md': article('A', 'An old ending.') };
  const { laptop, server } = await share(await openSite({ tier: 'semi-auto', files }));
  const image = '<svg xmlns="http://www.w3.org/2000/svg"/>';
  laptop.write({
    'drafts/a.md': article('A', '![Plot](plot.svg)', 'This is dubious.'),
    'drafts/plot.svg': image,
  });
  await laptop.moai('submit', 'drafts/a.md');
  await server.run();
  await laptop.moai('approve', '1');
  await server.run();

  expect(server.read('published/a.md')).toBe(article('A', '![Plot](plot.svg)', 'This is sound.'));
  expect(server.read('published/plot.svg')).toBe(image);
  const log = (await server.moai('log')).stdout;
  expect(log).toMatch(new RegExp(`approved +${userInfo().username}@laptop`));
  expect(log).toMatch(/published +runner@server/);
});

test('a source is compared where it was submitted, and an old copy submitted elsewhere starts nothing', async () => {
  const files = { 'drafts/a.md': article('A') };
  const { laptop, server } = await share(await openSite({ tier: 'semi-auto', rubric: checksOnly, files }));
  await laptop.moai('submit', 'drafts/a.md');
  await server.run();
  laptop.write({ 'drafts/a.md': article('A', 'A new ending.') });
  await expect(approve(laptop.project, '1')).rejects.toThrow('changed after the review');

  expect((await server.moai('submit', 'drafts/a.md')).stdout).toContain('nothing started');
  await server.run();
  await approve(server.project, '1-2');
  await server.run();
  expect(server.read('published/a.md')).toBe(article('A', 'A new ending.'));
});

test('a folder send whose outcome another machine did not record is put to a person, not made again', async () => {
  const { laptop, server } = await share(await openSite({ rubric: checksOnly }));
  laptop.write({ 'drafts/a.md': article('A') });
  await laptop.moai('submit', 'drafts/a.md');
  const { store } = server.project;
  const { commit } = store;
  store.commit = async each => {
    if (server.read('published/a.md') && each.events?.length) throw new Error('The runner died.');
    return commit(each);
  };
  await expect(server.run()).rejects.toThrow('died');

  await laptop.run();
  expect(laptop.read('published/a.md')).toBeUndefined();
  expect(await laptop.inbox()).toMatchObject([{ kind: 'unconfirmed' }]);
  await reject(laptop.project, 'r1');
  laptop.serve();
  await expect.poll(() => laptop.read('published/a.md')).toBe(article('A'));
});

test('a daily cap counts the sends of every machine', async () => {
  const config =
    'agent: none\ncontent:\n  blog:\n    publish: [{ to: folder, path: published, perDay: 1 }]\n';
  const { laptop, server } = await share(
    await openSite({ rubric: checksOnly, files: { [paths.pipeline]: config } }),
  );
  laptop.write({ 'drafts/a.md': article('A'), 'drafts/b.md': article('B') });
  await laptop.moai('submit', 'drafts/a.md');
  await laptop.run();
  await laptop.moai('submit', 'drafts/b.md');
  await server.run();
  expect([(await server.item(1)).stage, (await server.item(2)).stage]).toEqual(['published', 'scheduled']);
});

test('the daily budget counts what every machine has spent', async () => {
  const site = await openSite({ files: { 'drafts/a.md': article('A') } });
  const { laptop, server } = await share(site);
  const { limits, timezone } = loadConfig(laptop.root);
  await addSpend(laptop.project.store, Date.now(), limits.dailyUsd, { timezone });
  await laptop.moai('submit', 'drafts/a.md');
  expect(await server.run()).toMatchObject([{ reason: expect.stringContaining('budget') }]);
  expect(site.reviews()).toEqual([]);
});

test('a schedule fires once for all machines', async () => {
  const config =
    'content:\n  blog:\n    skill: write-blog\n    schedule: "0 9 * * *"\n    topics: [One, Two]\n    publish: [{ to: folder, path: published }]\n';
  const { laptop, server } = await share(await openSite({ files: { [paths.pipeline]: config } }));
  await laptop.project.store.commit({ writes: { [keys.knowsHistory]: true } });
  let clock = Date.now();
  const keepers = [laptop, server].map(({ project, root }) => {
    const [keep, read] = [keepSchedules({ ...project, now: () => clock }), loadConfig(root)];
    return () => keep(read);
  });
  await Promise.all(keepers.map(keep => keep()));
  clock += 86_400_000;
  await Promise.all(keepers.map(keep => keep()));
  expect(await laptop.project.store.count({ prefix: shelves.rows })).toBe(1);
});
