import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findQuote } from '../../src/text/find-quote.ts';

const found = (text: string, quote: string) =>
  findQuote(text, quote).map(({ start, end }) => text.slice(start, end));

test.each([
  ['case and spaces', 'So Builds\r\n  finish soon.', 'builds finish', ['Builds\r\n  finish']],
  ['width', 'このｶﾞｲﾄﾞはＡＰＩ用', 'ガイドは API', ['ｶﾞｲﾄﾞはＡＰＩ']],
  ['curly quotes', '🫶 It’s “done” now', `it's "done"`, ['It’s “done”']],
  ['emphasis and code', 'a **very** fast `npm` run', 'very fast npm run', ['very** fast `npm` run']],
  [
    'a link',
    'see [the docs](https://a.example/x) first',
    'the docs first',
    ['the docs](https://a.example/x) first'],
  ],
  ['an address', 'see [the docs](https://a.example/x)', 'https://a.example/x', ['https://a.example/x']],
  ['a block quote', '> one two\n> three', 'two three', ['two\n> three']],
  ['markup that the critic added', 'a very fast run', '**very** fast', ['very fast']],
  ['an ellipsis', 'Builds stop. Builds here finish soon.', 'Builds … soon', ['Builds here finish soon']],
  ['a Japanese omission', '速度は従来の十倍です', '「速度は（中略）十倍」', ['速度は従来の十倍']],
  ['dots in the text', 'wait... go, wait and go', 'wait... go', ['wait... go']],
  ['a full stop that the critic added', 'it is fast, they say', '"It is fast."', ['it is fast']],
  ['every place', 'Fast, and fast', 'fast', ['Fast', 'fast']],
])('a quote is found despite %s', (_, text, quote, places) => {
  expect(found(text, quote)).toEqual(places);
});

test.each([
  ['He said so', 'AI'],
  ['ｶﾞｲﾄﾞ', 'カ'],
  ['one two', 'two … one'],
  ['any text', ' '],
  ['any text', '…'],
])('%j does not hold %j', (text, quote) => {
  expect(found(text, quote)).toEqual([]);
});

test('any run of words is found where it stands', () => {
  const words = fc.array(fc.constantFrom('alpha', '**b**', '日本語', 'Ｘ1', '🫶', 'é', '[a](b)'), {
    minLength: 1,
  });
  const property = fc.property(words, words, (head, quoted) => {
    const text = `${head.join(' ')} # ${quoted.join('\n')}`;
    expect(findQuote(text, `# ${quoted.join(' ').toUpperCase()}`).at(-1)?.end).toBe(text.length);
  });
  fc.assert(property, { seed: 1 });
});
