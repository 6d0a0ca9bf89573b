import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countCharacters } from '../../../src/review/prose/count.ts';
import { findingsOf } from '../reviewed.ts';

const link = `https://example.com/${'a'.repeat(30)}`;

test.each([
  ['x', '---\r\ntitle: Not counted\r\n---\r\n\r\nab\r\ncd\r\n', 5],
  ['x', 'あ🫶🏽👨‍👩‍👧', 6],
  ['x', `See ${link} or example.com`, 54],
  ['bluesky', `あ👨‍👩‍👧 ${link}`, 53],
  ['mastodon', `あ @ann@social.example ${link}.`, 31],
  ['characters', '# 見出し\n\n**本文**です👍🏽\n\n```\ncode\n```', 8],
  ['words', "It's a well-known fact - `code`", 4],
  ['words', '猫が好き', 3],
  ['words', '猫が好き'.normalize('NFD'), 3],
])('in %s, %j counts %i', async (unit, text, count) => {
  const within = (bounds: string) => findingsOf(text, `length: { ${bounds}, unit: ${unit} }`);
  expect(await within(`min: ${count}, max: ${count}`)).toEqual([]);
  expect(await within(`max: ${count - 1}`)).toMatchObject([
    { item: 'length', message: expect.stringContaining('Cut 1') },
  ]);
  expect(await within(`min: ${count + 1}`)).toMatchObject([{ message: expect.stringContaining('Add 1') }]);
});

test("a service's own limits hold when the rubric sets none", async () => {
  expect(await findingsOf('あ'.repeat(141), 'length: { unit: x }')).toHaveLength(1);
  const [finding] = await findingsOf('👨‍👩‍👧'.repeat(200), 'length: { unit: bluesky }');
  expect(finding?.message).toContain('3600 bytes');
});

test('counting in pieces agrees with counting the whole', () => {
  const piece = fc.constantFrom(
    'a',
    '\n',
    'か',
    '\u3099',
    'é',
    '👍',
    '🏽',
    '\u200d',
    '🇯',
    '🇵',
    '\ufe0f',
    '。',
  );
  const segmenter = new Intl.Segmenter();
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 600, size: 'max' }), text => {
      expect(countCharacters(text)).toBe([...segmenter.segment(text)].length);
    }),
    { seed: 1 },
  );
});
