import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Piece, wordDiff } from '../../src/text/word-diff.ts';

const without = (pieces: Piece[], change: Piece['change']) =>
  pieces.flatMap(piece => (piece.change === change ? [] : piece.text)).join('');

const changes = (before: string, after: string) =>
  wordDiff(before, after).flatMap(({ text, change }) => (change === 'kept' ? [] : `${change} ${text}`));

test('the pieces are both texts', () => {
  const text = fc.string({ unit: fc.constantFrom('one', 'two', ' ', '\n', '\r\n', '天気', 'は', '🙂', '.') });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const pieces = wordDiff(before, after);
      expect([without(pieces, 'added'), without(pieces, 'removed')]).toEqual([before, after]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a rewritten phrase is one change, and Japanese is split into words', () => {
  expect(changes('It is very much faster.', 'It is a little faster.')).toEqual([
    'removed very much',
    'added a little',
  ]);
  expect(changes('今日は晴れです。', '今日は雨です。')).toEqual(['removed 晴れ', 'added 雨']);
});

test('large texts with nothing in common are shown as replaced', () => {
  const text = (word: string) => Array.from({ length: 40_000 }, (_, at) => `${word}${at} ${word}\n`).join('');
  expect(wordDiff(text('a'), text('b')).map(piece => piece.change)).toEqual(['removed', 'added']);
});
