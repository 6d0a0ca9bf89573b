import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { age, elapsed } from '../../src/text/age.ts';
import { harmlessLine } from '../../src/text/harmless.ts';
import { cut, pad, widthOf } from '../../src/text/width.ts';
import { wrap } from '../../src/text/wrap.ts';

const unit = fc.constantFrom(
  ...'ab 1あ漢、「ー─→한é©',
  'e\u0301',
  'か\u3099',
  'ｶﾞ',
  '👨‍👩‍👧',
  '🇯🇵',
  '👍🏽',
  '❤️',
  '1️⃣',
  '🙂',
  '𠮷',
  '↔️',
);
const text = fc.string({ unit, maxLength: 80, size: 'max' });
const seeded = { seed: 1, numRuns: 500 };

test('every character is as wide as string-width says', () => {
  const characters = Array.from({ length: 0x20000 }, (_, code) => harmlessLine(String.fromCodePoint(code)));
  expect(characters.filter(character => widthOf(character) !== stringWidth(character))).toEqual([]);
});

test('so is any mixture of scripts, marks and emoji', () => {
  fc.assert(
    fc.property(text, each => widthOf(each) === stringWidth(each)),
    seeded,
  );
});

test('padding gives exactly the width, and cutting never splits a character', () => {
  fc.assert(
    fc.property(text, fc.nat(40), (each, width) => stringWidth(pad(each, width)) === width),
    seeded,
  );
  expect([cut('あいう', 6), cut('あいう', 5), cut('あいう', 4), cut('a👨‍👩‍👧bc', 4)]).toEqual([
    'あいう',
    'あい…',
    'あ…',
    'a👨‍👩‍👧…',
  ]);
});

test('wrapping loses nothing and overflows nowhere', () => {
  fc.assert(
    fc.property(text, fc.integer({ min: 2, max: 30 }), (each, width) => {
      const rows = wrap(each, width);
      expect(rows.join('')).toBe(each);
      expect(rows.filter(row => stringWidth(row) > width)).toEqual([]);
    }),
    seeded,
  );
});

test('rows end between words, and Japanese punctuation never starts one', () => {
  expect(wrap('one two three', 9)).toEqual(['one two ', 'three']);
  expect(wrap('これは例。次', 8)).toEqual(['これは', '例。次']);
});

test('lengths of time are short', () => {
  expect([-5, 59_000, 60_000, 7_200_000, 172_800_000].map(age)).toEqual(['now', 'now', '1m', '2h', '2d']);
  expect([-5, 7000, 750_000].map(elapsed)).toEqual(['0:00', '0:07', '12:30']);
});
