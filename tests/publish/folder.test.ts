import { readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discard, requeue } from '../../src/operator/decide.ts';
import { submit } from '../../src/operator/submit.ts';
import { acceptAll } from '../support/accepted-site.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const png = (last = 1) => Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, last]);
const open = (files = {}) => openSite({ rubric: checksOnly, files });
const filesIn = (site, folder) =>
  readdirSync(join(site.root, folder), { recursive: true, withFileTypes: true })
    .filter(entry => entry.isFile())
    .map(entry => join(entry.parentPath, entry.name).slice(site.root.length + 1))
    .sort();

test('the reviewed bytes go out as saved, with their images and without the metadata', async () => {
  const site = await open({
    'drafts/img/a.png': png(),
    'static/b.png': png(2),
    'drafts/a.meta.yaml': 'hypothesis: x',
  });
  const text = `\ufeff${article('A', '![One](img/a.png)', '![Two](/b.png)').replaceAll('\n', '\r\n')}`;
  await site.submit('a.md', text);
  await site.run();
  expect(site.read('published/a.md')).toBe(text);
  expect(filesIn(site, 'published')).toEqual(['published/a.md', 'published/b.png', 'published/img/a.png']);
});

test("in a site's own content folder, an image at the site's root stays where the site has it", async () => {
  const pipeline = 'content: { blog: { publish: [{ to: folder, path: articles }] } }';
  const site = await open({ '.moai/config/pipeline.yaml': pipeline, 'images/a.png': png() });
  await site.submit('a.md', article('A', '![One](/images/a.png)'));
  await site.run();
  expect(filesIn(site, 'articles')).toEqual(['articles/a.md']);
});

test('a file that moai did not write is never overwritten', async () => {
  const site = await open({ 'published/a.md': 'Mine.' });
  await site.submit('a.md', article('A'));
  await site.run();
  expect(site.read('published/a.md')).toBe('Mine.');
  expect(await site.item()).toMatchObject({
    stage: 'held',
    reason: expect.stringContaining('published/a.md exists'),
  });
  renameSync(join(site.root, 'published/a.md'), join(site.root, 'mine.md'));
  await requeue(site.project, { id: 1 });
  await site.run();
  expect(site.read('published/a.md')).toBe(article('A'));
});

test("one article never overwrites another's file or image", async () => {
  const site = await open({ 'drafts/x/p.png': png(1), 'drafts/y/p.png': png(2) });
  await site.submit('x/a.md', article('A', '![P](p.png)'));
  await site.submit('y/a.md', article('B'));
  await site.submit('y/c.md', article('C', '![P](p.png)'));
  await site.run();
  expect(site.read('published/a.md')).toContain('title: A');
  expect(await site.item(2)).toMatchObject({ stage: 'held' });
  expect(await site.item(3)).toMatchObject({
    stage: 'held',
    reason: expect.stringContaining('published/p.png'),
  });
  expect(filesIn(site, 'published')).toEqual(['published/a.md', 'published/p.png']);
});

test('nothing is written outside the destination', async () => {
  const site = await open({ 'drafts/p.png': png() });
  await site.submit('deep/a.md', article('A', '![P](../p.png)'));
  await site.run();
  expect(await site.item()).toMatchObject({
    stage: 'held',
    reason: expect.stringContaining('outside the destination'),
  });
  expect(site.read('p.png')).toBeUndefined();
});

test('each of several destinations gets the draft', async () => {
  const pipeline = 'content: { blog: { publish: [{ to: folder, path: one }, { to: folder, path: two }] } }';
  const site = await open({ '.moai/config/pipeline.yaml': pipeline });
  await site.submit('a.md', article('A'));
  await site.run();
  expect([site.read('one/a.md'), site.read('two/a.md')]).toEqual([article('A'), article('A')]);
  expect(await site.item()).toMatchObject({ stage: 'published' });
});

test('a source that is its own destination is refused', async () => {
  const site = await open({ 'published/a.md': article('A') });
  const [result] = await submit(site.project, [join(site.root, 'published/a.md')]);
  expect(result.error.message).toContain('Keep drafts in another folder');
});

test('an item whose send failed is no published article, so its text is no duplicate', async () => {
  // A folder in the temporary file's place makes the write fail after the intent is stored.
  const site = await open({ 'published/.a.md.moai-tmp/obstacle': '' });
  await site.submit('a.md', article('A'));
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'held', heldAt: 'publishing' });
  await discard(site.project, { id: 1 });
  await site.submit('b.md', article('A', 'One more line.'));
  await site.run();
  expect(await site.item(2)).toMatchObject({ stage: 'published', repairs: 0 });
});

test('a destination that has been served is not served again when the one that failed is dropped', async () => {
  const to = (...paths) => ({
    '.moai/config/pipeline.yaml': `content: { blog: { publish: [${paths.map(path => `{ to: folder, path: ${path} }`)}] } }`,
  });
  const site = await open({ ...to('one', 'two'), 'two/.a.md.moai-tmp/obstacle': '' });
  await site.submit('a.md', article('A'));
  await site.run();
  rmSync(join(site.root, 'one/a.md'));
  site.write(to('one'));
  await acceptAll(site);
  await requeue(site.project, { id: 1 });
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'published' });
  expect(site.read('one/a.md')).toBeUndefined();
});

test('a person approves a revision that would replace an image which another article shows', async () => {
  const site = await open({ 'drafts/plot.png': png() });
  for (const name of ['a', 'b']) await site.submit(`${name}.md`, article(name, '![Plot](plot.png)'));
  await site.run();
  site.write({ 'drafts/plot.png': png(2) });
  await site.submit('a.md');
  await site.run();
  expect((await site.item(3)).request.cautions).toEqual([
    expect.stringContaining('another published article'),
  ]);
});
