import { expect, test } from 'vitest';
import { takeLease } from '../../src/runner/leases.ts';
import { recorderFor } from '../../src/runner/recorder.ts';
import { keys, shelves } from '../../src/store/keys.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

test('a list that is out of date does not make one lane take an item from the other in the middle of its send', async () => {
  const site = await openSite({ rubric: checksOnly });
  await site.submit('a.md', article('A'));
  const { store } = site.project;
  const { commit, list } = store;
  const prefix = shelves.due('agents');
  const outOfDate = await list({ prefix, limit: 1 });
  let reads = 0;
  let isKept: boolean | undefined;
  store.commit = async each => {
    const version = await commit(each);
    if (!each.events?.some(({ kind }) => kind === 'sending')) return version;
    const lease = await store.get(keys.lease(1));
    store.list = async page => (page.prefix === prefix && ++reads < 4 ? outOfDate : list(page));
    await expect
      .poll(() => commit({ writes: { [keys.laneMark('agents')]: 1 } }).then(() => reads))
      .toBeGreaterThan(3);
    isKept ??= (await store.get(keys.lease(1)))?.version === lease.version;
    return version;
  };
  await site.run();
  expect(isKept).toBe(true);
  expect(await site.timeline()).toEqual(['submitted', 'passed', 'sending', 'published']);
});

test('a result is kept when its item is written to, but not moved, just before the commit', async () => {
  const site = await openSite({ rubric: checksOnly });
  const { item } = await site.submit('a.md', article('A'));
  const { store } = site.project;
  const record = recorderFor(site.project, await takeLease(store, 'runner', 1, Date.now()), item);
  const { commit } = store;
  store.commit = async each => {
    store.commit = commit;
    await commit({ writes: { [keys.item(1)]: item } });
    return commit(each);
  };
  expect(await record([{ type: 'started' }], { expect: { [keys.writtenMark]: 0 } })).toBe(true);
  expect(await site.item()).toMatchObject({ stage: 'reviewing' });
});
