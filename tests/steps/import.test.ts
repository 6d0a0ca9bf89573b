import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importFolder } from '../../src/operator/import.ts';
import { latestTitles } from '../../src/store/articles.ts';
import { article, checksOnly, openSite, prose } from '../support/site.ts';

async function imported(files: Record<string, string>) {
  const site = await openSite({ rubric: checksOnly, files });
  const again = () => importFolder(site.project, join(site.root, 'published'));
  await again();
  return { ...site, again };
}

test('import records the articles, skips the rest, and names a bad file', async () => {
  const files = {
    'published/a.md': `\ufeff${article('A').replaceAll('\n', '\r\n')}`,
    'published/bad.md': '---\ntitle: [\n---\nText.\n',
    'published/b/index.MD': `+++\ntitle = "B"\n+++\n${prose('B')}`,
    'published/draft.md': '---\ntitle: C\ndraft: true\n---\nText.\n',
    'published/unsent.md': '---\ntitle: D\nprivate: false\nid: null\n---\nText.\n',
    'published/frozen.md': '---\ntitle: E\nprivate: false\nid: a1\nignorePublish: true\n---\nText.\n',
    'published/long.md': `# F\n\n${prose('F', 300)}`,
    'published/notes.md': 'No front matter.\n',
    'published/_index.md': article('Posts'),
    'published/.remote/a.md': article('A'),
  };
  const site = await openSite({ files });
  const { code, stdout, stderr } = await site.moai('import', 'published');
  expect(code).toBe(2);
  expect(stderr).toContain('published/bad.md:');
  expect(stdout).toContain('Recorded 4 articles as published');
  expect(stdout).toContain('published/unsent.md: skipped (draft)');
  expect(await latestTitles(site.project.store, 9)).toEqual({ titles: ['F', 'E', 'B', 'A'], total: 4 });
  expect((await site.moai('import', 'published')).stdout).toContain('Knew 4 articles already');
  expect((await site.moai('import', 'nowhere')).stderr).toContain('is not a folder');
});

test('a draft that repeats an imported article fails, in any batch', async () => {
  const titles = Array.from({ length: 205 }, (_, at) => `T${at}`);
  const site = await imported(
    Object.fromEntries(titles.map(title => [`published/${title}.md`, article(title)])),
  );
  for (const title of ['T0', 'T99']) {
    site.write({ 'drafts/new.md': article(title, 'More.') });
    expect((await site.moai('review', 'drafts/new.md')).stdout).toContain(`already published: "${title}"`);
  }
});

test('importing again takes changed text, and leaves what moai published alone', async () => {
  const site = await imported({ 'published/a.md': article('A') });
  await site.submit('b.md', article('B'));
  await site.run();
  site.write({ 'published/a.md': article('Another'), 'published/b.md': article('B', 'By hand.') });
  expect((await site.again()).map(({ value }) => value)).toEqual([
    { outcome: 'updated', id: 1 },
    { outcome: 'known', id: 2 },
  ]);
  expect((await latestTitles(site.project.store, 9)).titles).toEqual(['B', 'Another']);
});

test('a changed copy revises the imported file, once a person has approved replacing it', async () => {
  const site = await imported({ 'published/2024/a.md': article('A') });
  expect(await site.submit('a.md', article('A'))).toMatchObject({ outcome: 'known' });
  const revision = await site.submit('a.md', article('A', 'More.'));
  expect(revision).toMatchObject({ outcome: 'revision', item: { id: 2, article: 1 } });
  await site.run();
  const { request } = await site.item(2);
  expect(request?.cautions).toEqual(['It replaces published/2024/a.md, which moai did not write.']);
  expect(site.read('published/2024/a.md')).toBe(article('A'));
  await site.moai('approve', String(request?.id));
  await site.run();
  expect(site.read('published/2024/a.md')).toBe(article('A', 'More.'));
  await site.submit('a.md', article('A', 'More still.'));
  await site.run();
  expect(site.read('published/2024/a.md')).toBe(article('A', 'More still.'));
  expect(site.read('published/a.md')).toBeUndefined();
});
