import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blueskyServer } from '../support/services/bluesky.ts';
import { mastodonServer } from '../support/services/mastodon.ts';
import { xServer } from '../support/services/x.ts';
import { checksOnly, openSite, prose } from '../support/site.ts';
import { startForTest } from '../support/start-for-test.ts';

test('moai run posts a draft to all three services, and writes no credential anywhere', async () => {
  const servers = [await mastodonServer(), await blueskyServer(), await xServer()];
  const pipeline = { agent: 'none', content: { blog: { publish: servers.map(each => each.destination) } } };
  const files = {
    '.moai/config/pipeline.yaml': JSON.stringify(pipeline),
    'drafts/a.png': Buffer.from('\x89PNG', 'latin1'),
  };
  const site = await openSite({ rubric: checksOnly, files });
  Object.assign(site.env, ...servers.map(each => each.env));
  await site.submit('a.md', '新しい**記事** https://example.com/a\n\n![A cat](a.png)\n');
  const { stdout, stderr } = await site.moai('run', '--until-idle');

  expect((await site.item()).stage).toBe('published');
  const post = { text: '新しい記事 https://example.com/a', images: [{ alt: 'A cat' }] };
  for (const { posts } of servers) expect(posts).toMatchObject([post]);
  const written = readdirSync(site.root, { recursive: true, withFileTypes: true })
    .filter(entry => entry.isFile())
    .map(entry => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
  const everything = [stdout, stderr, ...written].join();
  expect(
    servers.flatMap(each => Object.values(each.env)).filter(secret => everything.includes(secret)),
  ).toEqual([]);
});

test('the approval shows the text as it is posted, and a revision is not posted again', async () => {
  const server = await blueskyServer();
  const pipeline = { agent: 'none', content: { blog: { publish: [server.destination] } } };
  const files = { '.moai/config/pipeline.yaml': JSON.stringify(pipeline) };
  const site = await openSite({ tier: 'semi-auto', rubric: checksOnly, files });
  Object.assign(site.env, server.env);
  const draft = `**New** [notes](https://example.com/a). ${prose('notes', 25)}`;
  await site.submit('a.md', draft);
  await site.run();
  expect((await site.moai('show', '1')).stdout).toContain('New notes (https://example.com/a).');

  await site.moai('approve', '1');
  await site.run();
  const revision = await site.submit('a.md', `${draft} Fixed.`);
  await site.run();
  await site.moai('approve', String(revision.id));
  await site.run();
  expect((await site.item(revision.id)).stage).toBe('published');
  expect(server.posts).toHaveLength(1);
});

test.each([mastodonServer, blueskyServer, xServer])(
  'a runner that is killed once the service has the post finds it at its next start (%#)',
  async start => {
    const server = await start();
    const pipeline = { agent: 'none', content: { blog: { publish: [server.destination] } } };
    const site = await openSite({
      rubric: checksOnly,
      files: { '.moai/config/pipeline.yaml': JSON.stringify(pipeline) },
    });
    Object.assign(site.env, server.env);
    await site.submit('a.md', 'A short post.\n');
    const runner = startForTest(['run'], { cwd: site.root, env: site.env });
    server.fail({ after: () => runner.child.kill('SIGKILL') && runner.ended });
    await runner.ended;
    await site.moai('run', '--until-idle');

    expect((await site.item()).stage).toBe('published');
    expect(server.requests.filter(({ route }) => route === server.posting)).toHaveLength(1);
  },
);
