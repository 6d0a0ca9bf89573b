import { expect, test } from 'vitest';
import { platforms } from '../../../src/review/checks/platforms.ts';
import { parseDraft } from '../../../src/review/draft.ts';

// As Hugo 0.162 answers.
test.each([
  ['2025-01-31', true],
  ['2025-01-31 9:00:00', true],
  ['2025-01-31T10:00:00.123Z', true],
  ['2025-01-31T10:00:00+0900', true],
  ['2025-01-31 10:00:00 +09:00', true],
  ['2025-01-31 10:00:00 +0900 JST', true],
  ['08 Jul 2022', true],
  ['Fri, 08 Jul 2022 10:00:00 GMT', true],
  ['Fri Jul  8 10:00:00 2022', true],
  ['', true],
  ['2025-1-5', false],
  ['2025-01-31 10:00', false],
  ['2025-01-31T10:00+09:00', false],
  ['2025-01-31T10:00:00 +09:00', false],
  ['2025-01-31 10:00:00 JST', false],
  ['Jul 08 2022', false],
  ['8 Jul 2022', false],
])('whether Hugo builds with the date "%s" is %s', (date, builds) => {
  expect(platforms.hugo.fields.date?.holds(date)).toBe(builds);
});

test.each(['id', 'updated_at', 'organization_url_name', 'slide'])('Qiita CLI cannot do without %s', field => {
  expect(platforms.qiita.fields[field]?.holds(undefined)).toBe(false);
});

test('in _posts Jekyll reads only dated names, whatever the front matter says', () => {
  const isRead = (name: string, folder: string) =>
    platforms.jekyll.fileName?.holds(
      parseDraft({ name, draft: Buffer.from('---\ndate: 2025-01-31\n---\nText\n') }),
      [folder],
    );
  expect(isRead('2025-01-31-notes.md', 'docs/_posts')).toBe(true);
  expect(isRead('notes.md', 'docs/_posts')).toBe(false);
  expect(isRead('notes.md', '_recipes')).toBe(true);
});
