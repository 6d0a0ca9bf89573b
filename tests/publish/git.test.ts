import { chmodSync, existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importFolder } from '../../src/operator/import.ts';
import { loadConfig } from '../../src/project/config.ts';
import { git } from '../../src/publish/git.ts';
import { layOutSite } from '../../src/publish/git-layout.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { gitSite } from '../support/git-site.ts';
import { writeFiles } from '../support/scratch.ts';
import { mastodonServer } from '../support/services/mastodon.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const signal = new AbortController().signal;
const png = Buffer.from([0x89, 0x50, 0x0d, 0x0a, 0xff, 0]);

function addScript(folder: string, name: string, text: string) {
  writeFiles(folder, { [name]: `#!/bin/sh\n${text}\n` });
  chmodSync(join(folder, name), 0o755);
}

async function setUp() {
  const remote = gitSite();
  const pipeline =
    'content: { blog: { publish: [{ to: git, branch: main, path: articles, gapMinutes: 0, perDay: 9 }] } }';
  const site = await openSite({ rubric: checksOnly, files: { '.moai/config/pipeline.yaml': pipeline } });
  const own = (...args: string[]) => remote.gitIn(site.root, ...args).toString();
  own('init', '-b', 'main');
  own('remote', 'add', 'origin', remote.url);
  const plan = (text = 'One.', options = {}) =>
    git.plan(
      { project: site.project, article: 1, bundle: { name: 'a.md', draft: Buffer.from(text), images: [] } },
      { to: 'git', remote: 'origin', branch: 'main', path: 'articles', ...options },
    );
  async function prepared(text?: string) {
    const made = await plan(text);
    const ready = await made.prepare?.(signal);
    if (ready?.is !== 'ready') throw new Error(ready?.why);
    const intent = { key: 'k', at: 0, data: ready.data };
    return {
      send: () => made.send(intent, signal, async () => {}),
      lookUp: () => made.lookUp(intent, signal),
    };
  }
  async function publish(text?: string) {
    const outcome = await (await prepared(text)).send();
    if (outcome.is !== 'sent') throw new Error(outcome.why);
    await site.project.store.commit(outcome.also ?? {});
  }
  return { site, remote, own, plan, prepared, publish };
}

test("one commit holds the post and its images, and nothing of the user's checkout", async () => {
  const { site, remote, own } = await setUp();
  site.write({ 'private.md': 'Unpushed.', 'staged.md': 'Staged.', 'images/図.png': png });
  own('add', 'private.md');
  own('commit', '-m', 'Private');
  own('add', 'staged.md');
  addScript(site.root, 'hooks/pre-push', `touch ${site.root}/hooked`);
  writeFiles(String(site.env.HOME), {
    '.gitconfig': `[core]\nhooksPath = ${site.root}/hooks\nautocrlf = true\n`,
  });
  const text = article('A', '![A chart](/images/図.png)').replaceAll('\n', '\r\n');
  await site.submit('a.md', text);
  const before = own('status', '--porcelain', '--branch') + own('for-each-ref');
  await site.run();
  expect(remote.log()).toEqual(['Add articles/a.md', 'By hand']);
  expect(remote.lastChanged()).toEqual(['articles/a.md', 'images/図.png']);
  expect([remote.read('articles/a.md'), remote.bytes('images/図.png')]).toEqual([text, png]);
  expect(own('status', '--porcelain', '--branch') + own('for-each-ref')).toBe(before);
  expect(existsSync(join(site.root, 'hooked'))).toBe(false);
  expect((await site.moai('show', '1')).stdout).toContain('Whether the site has deployed it is not known');

  await site.submit('a.md', `${text}More.`);
  await site.run();
  expect([remote.log()[0], remote.lastChanged()]).toEqual(['Update articles/a.md', ['articles/a.md']]);
});

test('a branch that has moved is built on again', async () => {
  const { remote, prepared, publish } = await setUp();
  const first = await prepared();
  remote.push({ 'other.md': 'Theirs.' });
  expect(await first.send()).toMatchObject({ is: 'later', why: expect.stringContaining('has moved') });
  await publish();
  expect(remote.log()).toEqual(['Add articles/a.md', 'By hand', 'By hand']);
});

test('a push is looked up on the remote, and repeating it adds nothing', async () => {
  const { remote, prepared } = await setUp();
  const { send, lookUp } = await prepared();
  expect(await lookUp()).toEqual({ is: 'absent' });
  // The remote takes the commit, and dies before it says so.
  addScript(
    remote.url,
    'hooks/reference-transaction',
    '[ "$1" != committed ] || { rm "$0"; kill -9 $PPID; }',
  );
  expect(await send()).toMatchObject({ is: 'unknown' });
  remote.push({ 'other.md': 'Theirs.' });
  expect([(await lookUp()).is, (await send()).is]).toEqual(['sent', 'sent']);
  expect(remote.log()).toEqual(['By hand', 'Add articles/a.md', 'By hand']);
  renameSync(remote.url, `${remote.url}.away`);
  expect(await lookUp()).toMatchObject({ is: 'unknown' });
});

test('a rejected push, a missing branch and a missing remote are named', async () => {
  const { remote, plan, prepared } = await setUp();
  addScript(remote.url, 'hooks/pre-receive', 'echo "main is protected"; exit 1');
  const refused = (why: string) => ({ is: 'refused', why: expect.stringContaining(why) });
  expect(await (await prepared()).send()).toEqual(refused('main is protected'));
  expect(await (await plan('One.', { branch: 'mian' })).prepare?.(signal)).toEqual(refused('no branch mian'));
  expect(await (await plan('One.', { remote: 'up' })).prepare?.(signal)).toEqual(refused('no remote'));
});

test.each([
  ['that moai did not write', false, 'which moai did not write'],
  ['that has changed since', true, 'after moai wrote it'],
])('a file %s is put to a person', async (_, isOwn, caution) => {
  const { remote, plan, publish } = await setUp();
  if (isOwn) await publish();
  remote.push({ 'articles/a.md': 'Theirs.' });
  await expect(publish('Two.')).rejects.toThrow('A person must approve');
  expect(remote.read('articles/a.md')).toBe('Theirs.');
  expect((await plan('Two.')).cautions).toEqual([expect.stringContaining(caution)]);
});

test("a revision keeps the id that the site's own workflow committed", async () => {
  const { remote, publish } = await setUp();
  await publish('---\npublished: true\n---\nOne.');
  remote.push({ 'articles/a.md': '---\npublished: true\nid: 42\n---\nOne.' });
  await publish('---\npublished: true\n---\nTwo.');
  expect(remote.read('articles/a.md')).toBe('---\npublished: true\nid: 42\n---\nTwo.');
});

test('a revision of an imported article replaces it once approved, and is posted nowhere', async () => {
  const { site, remote } = await setUp();
  const server = await mastodonServer();
  Object.assign(site.env, server.env);
  const publish = [{ to: 'git', branch: 'main', path: 'articles' }, server.destination];
  const files = { 'articles/a.md': article('A') };
  remote.push(files);
  site.write({ ...files, '.moai/config/pipeline.yaml': JSON.stringify({ content: { blog: { publish } } }) });
  await importFolder(site.project, join(site.root, 'articles'));
  await site.submit('a.md', article('A', 'More.'));
  await site.run();
  const { request } = await site.item(2);
  expect(request?.cautions).toEqual(['It replaces articles/a.md on origin main, which moai did not write.']);
  await site.moai('approve', String(request?.id));
  await site.run();
  expect([remote.read('articles/a.md'), server.posts]).toEqual([article('A', 'More.'), []]);
});

test('the runner asks about a file that it first sees when it is about to push', async () => {
  const { site, remote } = await setUp();
  remote.push({ 'articles/a.md': 'Theirs.' });
  await site.submit('a.md', article('A'));
  await site.run();
  await runPipeline({ ...site.project, now: () => Date.now() + 60_000 }, { untilIdle: true, jobs: 1 });
  expect((await site.item()).request?.cautions).toEqual([expect.stringContaining('moai did not write')]);
  expect(remote.read('articles/a.md')).toBe('Theirs.');
});

test('an address with credentials is refused, and not repeated', async () => {
  const { site, own, publish } = await setUp();
  const address = 'https://hunter2@127.0.0.1:1/site.git';
  const unspoken = /^(?!.*hunter2).*holds credentials/s;
  own('remote', 'set-url', 'origin', address);
  await expect(publish()).rejects.toThrow(unspoken);
  site.write({
    '.moai/config/pipeline.yaml': `content: { blog: { publish: [{ to: git, remote: '${address}', branch: main, path: a }] } }`,
  });
  expect(() => loadConfig(site.root)).toThrow(unspoken);
});

test.each([
  ['articles', 'a.md', '/images/x.png', 'drafts/images/x.png', 'images/x.png'],
  ['content/posts', 'a.md', '/images/x.png', 'images/x.png', 'static/images/x.png'],
  ['content/posts', 'a.md', 'x.png', 'drafts/x.png', 'content/posts/a/x.png'],
  ['site/content/posts', 'a/index.md', './x.png', 'drafts/a/x.png', 'site/content/posts/a/x.png'],
  ['src/content/blog', 'a.md', '/x.png', 'public/x.png', 'public/x.png'],
  ['src/content/blog', 'a.md', './x.png', 'drafts/x.png', 'src/content/blog/x.png'],
  ['src/content/blog', 'a.md', '~/assets/x.png', 'src/assets/x.png', 'src/assets/x.png'],
  ['docs/_posts', 'a.md', '/assets/x.png', 'assets/x.png', 'docs/assets/x.png'],
  ['articles', 'a.md', './x.png', 'drafts/x.png', undefined],
  ['blog', 'a.md', '../../x.png', 'x.png', undefined],
])('in %s, %s has %s from %s at %s', (folder, name, ref, path, expected) => {
  const layout = layOutSite(folder, { name, draft: Buffer.from('A'), images: [{ ref, path, bytes: png }] });
  expect(typeof layout === 'string' ? undefined : layout[0]?.path).toBe(expected);
});
