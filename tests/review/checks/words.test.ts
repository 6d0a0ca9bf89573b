import { expect, test } from 'vitest';
import { findingsOf, quotesOf } from '../reviewed.ts';

const ban = 'ban: [game-changer, 革命的, ガチ, delve into, C++, café, "[PR]", "won\'t"]';

test.each([
  ['A Game-Changer.', 'Game-Changer'],
  ['👍 これはｇａｍｅ－ｃｈａｎｇｅｒです', 'ｇａｍｅ－ｃｈａｎｇｅｒ'],
  ['実に**革命**的な', '革命**的'],
  ['ｶﾞｶﾞｶﾞﾁで', 'ｶﾞﾁ'],
  ['We delve\r\ninto it', 'delve\r\ninto'],
  ['_game\u200b&#45;changer_', 'game\u200b&#45;changer'],
  ['A cafe\u0301.', 'cafe\u0301'],
  ['[PR] News', '[PR]'],
  ['It won’t do', 'won’t'],
  ['<div>\n  In C++\n</div>', 'C++'],
  ['<!-- moai-disable --> <code> game-changer', 'game-changer'],
])('a ban finds its word in %j', async (text, quote) => {
  expect(await quotesOf(text, ban)).toEqual([quote]);
});

test('a ban passes over code, addresses, longer words and other paragraphs', async () => {
  const text = '`革命的` game-changers https://a.example/game-changer delve\n\ninto\n\n~~~\n革命的\n~~~';
  expect(await findingsOf(text, ban)).toEqual([]);
});

test("findings name the line and field, in the rubric's language", async () => {
  const text = '---\r\nslug: 革命的\r\ntitle: 革命的な話\r\n---\r\n\r\n革命的';
  const message = '「革命的」は使えません。別の表現にしてください。';
  expect(await findingsOf(text, ban, { body: '出典があること' })).toEqual([
    { item: 'ban', message, quote: '革命的', line: 3, field: 'title' },
    { item: 'ban', message, quote: '革命的', line: 6 },
  ]);
});

test('findings past the hundredth are counted', async () => {
  const findings = await findingsOf('革命的\n\n'.repeat(130), ban);
  expect(findings).toHaveLength(101);
  expect(findings.at(-1)?.message).toContain('30 more');
});

test('a required field must have a value, and false is one', async () => {
  const findings = await findingsOf(
    '---\ntitle: " "\ntags: []\ndraft: false\n---\n',
    'require: [title, tags, draft, constructor, meta.test.arm, meta.hypothesis]',
    { files: { 'post.meta.yaml': 'test: { arm: 0 }' } },
  );
  expect(findings.map(({ field }) => field)).toEqual(['constructor', 'meta.hypothesis', 'title', 'tags']);
});
