import { expect, test } from 'vitest';
import { harmless, harmlessLine } from '../../src/text/harmless.ts';

test.each([
  ['\u001b[8m', '^[[8m'],
  ['a\rb\u0007', 'a^Mb^G'],
  ['\u009b2J', '<U+009B>2J'],
  ['\u202etxt', '<U+202E>txt'],
  ['pass\u00adword\u200b', 'pass<U+00AD>word<U+200B>'],
  ['ok\u{e0041}', 'ok<U+E0041>'],
])('%j is spelled out', (text, shown) => expect(harmless(text)).toBe(shown));

test('ordinary text, Japanese and joined emoji are left alone', () => {
  expect(harmless('出典 👩‍💻\r\nnext')).toBe('出典 👩‍💻\nnext');
  expect(harmlessLine('one\n\ntwo')).toBe('one two');
});
