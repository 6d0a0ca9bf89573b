import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check as checkFiles } from '../../../src/operator/check.ts';
import { openSite } from '../../support/site.ts';
import { findingsOf } from '../reviewed.ts';

const sound = {
  zenn: { title: 'T', emoji: '🛠️', type: 'tech', topics: ['go', '開発'], published: true },
  qiita: {
    title: 'T',
    tags: ['Go'],
    private: false,
    slide: false,
    id: null,
    updated_at: '',
    organization_url_name: null,
  },
  devto: { title: 'T', tags: 'webdev, node', published: true },
  hugo: { title: 'T', date: '2024-02-29T10:00:00+09:00' },
  astro: { title: 'T', pubDate: 'Jul 08 2022' },
  jekyll: { title: 'T', date: '2021-09-27 14:45:46 +0530' },
};

const check = (platform: keyof typeof sound, change: object, name = 'a-long-enough-slug.md') =>
  findingsOf(
    `---\n${JSON.stringify({ ...sound[platform], ...change })}\n---\nText`,
    `platform: ${platform}`,
    { name },
  );

test.each([
  ['zenn', 'title', 'あ'.repeat(71)],
  ['zenn', 'emoji', '🐈🐈'],
  ['zenn', 'type', 'news'],
  ['zenn', 'topics', ['C++']],
  ['zenn', 'published_at', '2025/01/31'],
  ['qiita', 'tags', [...'abcdef']],
  ['qiita', 'private', 'false'],
  ['devto', 'tags', 'a, b, c, d, e'],
  ['devto', 'tags', ['web-dev']],
  ['hugo', 'date', '2025-02-30'],
  ['astro', 'pubDate', 'soon'],
  ['jekyll', 'title', null],
] as const)('%s refuses %s: %j', async (platform, field, value) => {
  expect(await check(platform, {})).toEqual([]);
  expect(await check(platform, { [field]: value })).toMatchObject([{ item: 'platform', field }]);
});

test.each([
  ['zenn', { published: false }],
  ['qiita', { ignorePublish: true }],
  ['devto', { published: false }],
  ['hugo', { draft: true }],
  ['astro', { draft: true }],
  ['jekyll', { published: false }],
] as const)('the draft flag of %s is a finding that opens no field', async (platform, flag) => {
  expect(await check(platform, flag)).toEqual([
    { item: 'platform', message: expect.stringContaining('would not show'), line: 2 },
  ]);
});

test('a file name or front matter that the site would not read is a finding', async () => {
  expect((await check('zenn', {}, 'Short.md'))[0]?.message).toContain('Rename Short.md');
  const [finding] = await findingsOf('+++\ntitle = "T"\ndate = 2025-01-31\n+++\n', 'platform: jekyll');
  expect(finding?.message).toContain('only YAML');
});

test.each([
  ['_posts', 1],
  ['pages', 0],
])('an undated Jekyll file name that is bound for %s gives %i findings', async (path, count) => {
  const site = await openSite({
    rubric: '---\nchecks:\n  platform: jekyll\n---\n',
    files: {
      '.moai/config/pipeline.yaml': `agent: none\ncontent:\n  blog:\n    publish: [{ to: folder, path: ${path} }]\n`,
      'drafts/a.md': '---\ntitle: T\ndate: 2025-01-31\n---\nText',
    },
  });
  const [result] = await checkFiles(site.project, [join(site.root, 'drafts/a.md')]);
  expect(result?.value).toHaveLength(count);
});
