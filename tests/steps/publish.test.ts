import { expect, test } from 'vitest';
import { approve, reject } from '../../src/operator/answer.ts';
import { discard, requeue, undoDiscard } from '../../src/operator/decide.ts';
import { kill, resume } from '../../src/operator/kill.ts';
import { entriesAfter, gatherNotices } from '../../src/runner/gather-notices.ts';
import { keys } from '../../src/store/keys.ts';
import { minutes, openOutlet, stoppedClock } from '../support/outlet.ts';
import { blueskyServer } from '../support/services/bluesky.ts';
import { mastodonServer } from '../support/services/mastodon.ts';
import { xServer } from '../support/services/x.ts';

const folder = { destination: { to: 'folder', path: 'published' } };
const postsTo = server => server.requests.filter(({ route }) => route === server.posting).length;

async function open(start, { more = [], options = undefined, tier = undefined } = {}) {
  const clock = stoppedClock();
  const server = await start({ now: clock.now });
  const site = await openOutlet([server, ...more], clock.now, options, tier);
  await site.post(1);
  const runAfter = count => {
    clock.at += minutes(count);
    return site.run();
  };
  return { clock, server, site, runAfter };
}

const blindX = options => xServer({ ...options, canRead: false });

test.each([mastodonServer, blueskyServer, xServer])(
  'a post that was stored and then failed is found, and not sent again (%#)',
  async start => {
    const { server, site } = await open(start);
    server.fail('error-after-storing');
    await site.run();
    expect(await site.item()).toMatchObject({ stage: 'published' });
    expect(postsTo(server)).toBe(1);
  },
);

test('after a 500, Mastodon is tried again with the same key, and the item keeps its place', async () => {
  const { server, site, runAfter } = await open(mastodonServer, { options: { perDay: 1, gapMinutes: 0 } });
  await site.post(2);
  server.fail(500);
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'scheduled', reason: expect.stringContaining('500') });
  await runAfter(0.5);
  expect(server.posts.map(post => post.text)).toEqual([site.textOf(1)]);
  const sent = server.requests.flatMap(({ headers }) => headers['idempotency-key'] ?? []);
  expect(sent).toEqual([sent[0], sent[0]]);
});

test("a 429 waits for the service's own time, uses none of the cap, and holds up no other destination", async () => {
  const { server, site, runAfter } = await open(mastodonServer, { more: [folder], options: { perDay: 1 } });
  server.fail(429);
  await site.run();
  expect(site.read('published/1.md')).toBeDefined();
  expect((await site.item()).reason).toContain('429');
  await runAfter(0.5);
  expect(postsTo(server)).toBe(1);
  await runAfter(1);
  expect(await site.item()).toMatchObject({ stage: 'published' });
});

test('after a 401 the item keeps its place, with one notice and no credential on record, and goes out by itself', async () => {
  const { server, site, runAfter } = await open(mastodonServer);
  server.fail(401);
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'scheduled', reason: expect.stringContaining('401') });
  expect(JSON.stringify(await site.json('show', '1'))).not.toContain(server.env.MASTODON_ACCESS_TOKEN);
  await runAfter(1);
  expect(server.posts).toHaveLength(0);
  await runAfter(30);
  expect([server.posts.length, (await site.item()).stage]).toEqual([1, 'published']);
  expect((await site.timeline()).filter(kind => kind === 'paused')).toHaveLength(1);
});

const rejection = { status: 422, json: { error: 'Validation failed' } };

test('a post that the service rejects holds the item, and a requeue sends only what is missing', async () => {
  const { server, site } = await open(mastodonServer, { more: [folder] });
  server.fail(rejection);
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'held', reason: expect.stringContaining('422') });
  await requeue(site.project, { id: 1 });
  await site.run();
  expect(server.posts).toHaveLength(1);
  expect((await site.timeline()).filter(kind => kind === 'published')).toHaveLength(2);
});

test('what cannot be looked up is put to a person, and no requeue, edit or discard sends it again', async () => {
  const { server, site, runAfter } = await open(blindX);
  server.fail('dropped-reply');
  await site.run();
  expect(await site.inbox()).toMatchObject([{ id: 'r1', kind: 'unconfirmed', item: 1 }]);
  expect((await site.moai('show', 'r1')).stdout).toContain('It did not, send it: moai reject r1');

  await requeue(site.project, { id: 1 });
  await runAfter(90);
  await site.post(1, ' Edited.');
  await runAfter(90);
  await discard(site.project, { id: 1 });
  await site.submit('copy.md', `${site.textOf(1)} Again.\n`);
  await runAfter(90);
  expect(await site.item(2)).toMatchObject({ stage: 'quarantined', findings: [{ item: 'duplicate' }] });
  await undoDiscard(site.project, { id: 1 });
  await requeue(site.project, { id: 1 });
  await runAfter(90);

  await approve(site.project, 'r1');
  await runAfter(90);
  expect(await site.item()).toMatchObject({ stage: 'published' });
  expect(postsTo(server)).toBe(1);
});

test('"it did not: send it" sends it, within the same daily cap', async () => {
  const { server, site } = await open(blindX, { options: { perDay: 1 } });
  server.fail(500);
  await site.run();
  await reject(site.project, 'r1');
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'published' });
  expect(server.posts).toHaveLength(1);
});

test('an unconfirmed send is one notice, and a refusal beside it is another', async () => {
  const noticesAfter = async (files: Record<string, string>) => {
    const { server, site } = await open(blindX, { more: [folder] });
    site.write(files);
    server.fail('dropped-reply');
    await site.run();
    expect(await site.item()).toMatchObject({ stage: 'held' });
    const { store } = site.project;
    return (await gatherNotices(store, await entriesAfter(store, 0), [])).notices.map(({ kind }) => kind);
  };
  expect(await noticesAfter({})).toEqual(['request']);
  expect(await noticesAfter({ published: 'A file, where the folder should be.' })).toEqual([
    'request',
    'held',
  ]);
});

test('a stalled runner whose request arrives late makes no second post, and records nothing', async () => {
  const { server, site, clock, runAfter } = await open(xServer);
  let wake = () => {};
  server.fail({
    before: () =>
      new Promise<void>(resolve => {
        wake = resolve;
      }),
  });
  const stalled = site.run();
  await expect.poll(() => postsTo(server)).toBe(1);
  clock.at += minutes(10);
  await site.project.store.commit({ writes: { [keys.lease(1)]: undefined } });
  await site.run();
  expect(await site.inbox()).toMatchObject([
    { kind: 'unconfirmed', cautions: [expect.stringContaining('stalled')] },
  ]);
  wake();
  await stalled;
  expect(await site.timeline()).not.toContain('published');
  await requeue(site.project, { id: 1 });
  await runAfter(1);
  expect([postsTo(server), (await site.item()).stage, await site.inbox()]).toEqual([1, 'published', []]);
});

test('a runner that loses its lease after storing the intent sends nothing', async () => {
  const { server, site } = await open(blindX);
  const { store } = site.project;
  const { commit } = store;
  store.commit = async each => {
    const version = await commit(each);
    if (each.events?.some(({ kind }) => kind === 'sending'))
      await commit({ writes: { [keys.lease(1)]: undefined } });
    return version;
  };
  await site.run();
  expect(postsTo(server)).toBe(0);
});

test('a hanging service holds up neither the next destination nor the next item, and the kill switch ends it', async () => {
  const { server, site, runAfter } = await open(mastodonServer, { more: [folder] });
  await site.post(2);
  server.fail('hang-after-storing');
  const running = site.run();
  await expect.poll(async () => (await site.item(2)).stage, { timeout: 20_000 }).toBe('published');
  expect(site.read('published/1.md')).toBeDefined();
  await kill(site.root, site.env, {});
  await running;
  await resume(site.root, site.env);
  await runAfter(1);
  expect([(await site.item()).stage, postsTo(server)]).toEqual(['published', 2]);
});

test('a missing credential is reported at the start, and other destinations go on', async () => {
  const { server, site } = await open(mastodonServer, { more: [folder] });
  site.env.MASTODON_ACCESS_TOKEN = '';
  const ended = await site.moai('run', '--until-idle');
  expect(ended).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/^moai: MASTODON_ACCESS_TOKEN is not set/),
  });
  expect(site.read('published/1.md')).toBeDefined();
  expect((await site.json('doctor')).checks).toContainEqual(
    expect.objectContaining({ name: 'credentials', status: 'failed' }),
  );
  Object.assign(site.env, server.env);
  expect((await site.moai('run', '--until-idle')).code).toBe(0);
  expect(server.posts).toHaveLength(1);
});

test('a request shows the exact text, and a revision updates its file and is not posted again', async () => {
  const { server, site } = await open(mastodonServer, { more: [folder], tier: 'semi-auto' });
  await site.run();
  expect((await site.moai('show', '1')).stdout).toContain(`  | ${site.textOf(1)}`);
  await approve(site.project, '1');
  await site.run();
  await site.post(1, ' Corrected.');
  await site.run();
  expect(await site.inbox()).toMatchObject([{ destinations: ['published/1.md'] }]);
  await approve(site.project, '2');
  await site.run();
  expect(site.read('published/1.md')).toContain('Corrected.');
  expect(postsTo(server)).toBe(1);
});

test('a refused destination can be requeued while another waits for its slot', async () => {
  const later = { destination: { ...folder.destination, slots: '23:00' } };
  const { server, site } = await open(mastodonServer, { more: [later] });
  server.fail(rejection);
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'scheduled', reason: expect.stringContaining('422') });
  await requeue(site.project, { id: 1 });
  await site.run();
  expect([server.posts.length, (await site.item()).stage]).toEqual([1, 'scheduled']);
});

test.each(['sent', 'in doubt'])(
  'a post that is %s waits for a person once its account is renamed',
  async state => {
    const slow = { destination: { ...folder.destination, slots: ['03:00'] } };
    const { server, site, runAfter } = await open(blindX, { more: [slow] });
    if (state === 'in doubt') server.fail('dropped-reply');
    await site.run();
    const pipeline = '.moai/config/pipeline.yaml';
    site.write({ [pipeline]: site.read(pipeline).replace('"to":"x"', '"to":"x","account":"main"') });
    for (const [name, value] of Object.entries(server.env)) site.env[name.replace('X_', 'X_MAIN_')] = value;
    await site.moai('accept', '--yes');
    await runAfter(20 * 60);
    expect((await site.item()).request?.cautions).toEqual([expect.stringContaining('a second time')]);
    expect(postsTo(server)).toBe(1);
  },
);

test("a new post in an old post's file is held, not lost, and can be posted from another file", async () => {
  const { server, site } = await open(mastodonServer);
  await site.run();
  await site.submit('1.md', site.textOf(2));
  await site.run();
  expect(await site.item(2)).toMatchObject({ stage: 'held', reason: expect.stringContaining('discard 2') });
  await site.moai('discard', '2');
  expect(await site.submit('2.md', site.textOf(2))).toMatchObject({ outcome: 'queued' });
  await site.run();
  expect(server.posts.map(post => post.text)).toEqual([site.textOf(1), site.textOf(2)]);
});
