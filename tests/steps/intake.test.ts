import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decide, discard } from '../../src/operator/decide.ts';
import { submit } from '../../src/operator/submit.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

const rename = (site, from, to) => renameSync(join(site.root, 'drafts', from), join(site.root, 'drafts', to));

test('a renamed source still revises its article, under the published name', async () => {
  const site = await openSite({ rubric: checksOnly });
  await site.submit('a.md', article('A'));
  await site.run();
  rename(site, 'a.md', 'b.md');
  expect(await site.submit('b.md')).toMatchObject({ outcome: 'moved', item: { id: 1 } });
  expect(await site.submit('b.md', article('A', 'More.'))).toMatchObject({ outcome: 'revision' });
  await site.submit('b.md', article('A', 'More still.'));
  await site.run();
  expect(site.read('published/a.md')).toBe(article('A', 'More still.'));
  expect(site.read('published/b.md')).toBeUndefined();
  expect(await site.submit('a.md', article('Another'))).toMatchObject({ outcome: 'queued' });
});

test('a renamed source is still compared just before sending', async () => {
  const site = await openSite({ rubric: checksOnly });
  await site.submit('a.md', article('A'));
  rename(site, 'a.md', 'b.md');
  await site.submit('b.md');
  site.write({ 'drafts/b.md': article('A', 'Corrected.') });
  await site.run();
  expect(site.read('published/b.md')).toBe(article('A', 'Corrected.'));
  expect(site.read('published/a.md')).toBeUndefined();
});

test('a discarded revision stays with its article, whatever type it is next submitted as', async () => {
  const type = '{ rubric: rubrics/blog.md, publish: [{ to: folder, path: published }] }';
  const files = { '.moai/config/pipeline.yaml': `content: { blog: ${type}, note: ${type} }` };
  const site = await openSite({ rubric: checksOnly, files });
  const submitAs = (name, text) => {
    site.write({ 'drafts/a.md': text });
    return submit(site.project, [join(site.root, 'drafts/a.md')], name);
  };
  await submitAs('note', article('A'));
  await site.run();
  await submitAs('note', article('A', 'A slip.'));
  await discard(site.project, { id: 2 });
  await submitAs('blog', article('A', 'Better.'));
  await site.run();
  expect(site.read('published/a.md')).toBe(article('A', 'Better.'));
});

test('an edit does not drop a version that was submitted while the editor was open', async () => {
  const site = await openSite({ rubric: checksOnly });
  const [version] = (await site.submit('a.md', article('A'))).item.versions;
  await site.submit('a.md', article('A', 'Newer.'));
  await expect(decide(site.project, { id: 1 }, { type: 'edit', version, base: 1 })).rejects.toThrow(
    'while you were editing',
  );
});
