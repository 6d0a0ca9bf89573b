import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { likeness, shareIn, smallest, without } from '../../src/review/likeness/hash-sets.ts';
import { bareLetters, shinglesOf } from '../../src/review/likeness/shingles.ts';
import {
  fingerprint,
  isMostlyNew,
  nearDuplicate,
  shingled,
  similarity as similarityOf,
} from '../../src/review/likeness/similarity.ts';

function similarityTo(text: string) {
  const own = shingled(text);
  return (other: string) => similarityOf(own, shingled(other));
}

const similarity = (a: string, b: string) => similarityTo(a)(b);

const sharedKeys = (a: string, b: string) =>
  fingerprint(a).filter(key => fingerprint(b).includes(key)).length;

test('a score does not depend on which texts were compared before', () => {
  const post = 'Warm caches make builds finish sooner.';
  const others = [`${post} Try it.`, `${post} ${'A longer text follows here. '.repeat(30)}`, post];
  expect(others.map(similarityTo(post))).toEqual(others.map(other => similarity(other, post)));
});

test('the smallest shingles are those that sorting them all gives, in a text that repeats itself too', () => {
  const letters = fc.string({ unit: fc.constantFrom(...'abcdeのはを'), maxLength: 2000, size: 'max' });
  fc.assert(
    fc.property(letters, fc.integer({ min: 1, max: 12 }), (text, times) => {
      const all = shinglesOf(text.repeat(times), 8);
      expect(smallest(all, 24)).toEqual(all.toSorted().subarray(0, 24));
    }),
    { seed: 1 },
  );
});

test('letters and digits are kept as Unicode defines them, in any script', () => {
  const everyUnit = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).join(' ');
  const text = `${everyUnit} 𠮷野家 😀 𝒳`;
  expect(Buffer.from(bareLetters(text).slice().buffer).toString('utf16le')).toBe(
    text.replace(/[^\p{L}\p{N}\p{M}]/gu, ''),
  );
});

test('sets of hashes agree with a plain Set, even when their hashes crowd one slot', () => {
  const hashes = fc.uniqueArray(
    fc.oneof(
      fc.nat(40),
      fc.nat(40).map(n => n * 2 ** 26),
    ),
    { maxLength: 60 },
  );
  fc.assert(
    fc.property(hashes, hashes, (a, b) => {
      const shared = a.filter(hash => b.includes(hash)).length;
      const [left, right] = [Uint32Array.from(a), Uint32Array.from(b)];
      expect(likeness(left, right)).toBe((2 * shared) / (a.length + b.length || 1));
      expect(shareIn(left, right)).toBe(shared / (a.length || 1));
      expect([...without(left, right)]).toEqual(a.filter(hash => !b.includes(hash)));
    }),
    { seed: 1 },
  );
});

describe.each([
  ['English', 'abcdefghilmnoprstu', ' '],
  ['Japanese', 'のはをにがでたし速度設計記録確認変更', ''],
])('in %s', (_, alphabet, space) => {
  const word = fc.string({ unit: fc.constantFrom(...alphabet), minLength: 2, maxLength: 7 });
  const sentence = fc.array(word, { minLength: 8 }).map(words => `${words.join(space)}.`);
  const [article = [], other = []] = [1, 2].map(seed =>
    fc.sample(sentence, { seed, numRuns: 60, unbiased: true }),
  );
  const text = article.join('\n');

  test('an article reordered, with a tenth rewritten, is a near-duplicate and shares several keys', () => {
    const copy = [...article.slice(6).reverse(), ...other.slice(0, 6)].join('\n');
    expect(similarity(text, copy)).toBeGreaterThanOrEqual(nearDuplicate);
    expect(sharedKeys(text, copy)).toBeGreaterThan(8);
    expect(isMostlyNew(text, copy)).toBe(false);
  });

  test('another article is not', () => {
    expect(similarity(text, other.join('\n'))).toBeLessThan(0.2);
  });

  test('a revision that mostly adds is mostly new, and one that only cuts is not', () => {
    const part = article.slice(0, 20).join('\n');
    expect(isMostlyNew(part, text)).toBe(true);
    expect(isMostlyNew(text, part)).toBe(false);
  });
});

test.each([
  ['Our new console ships today, try it out now', 'Our new console ships Monday, try it out now', true],
  [
    '新しいコンソールを本日公開しました。ぜひお試しください。',
    '新しいコンソールを昨日公開しました！ぜひお試しください',
    true,
  ],
  ['Version 1.2 is out: builds are much faster', 'Version 1.3 is out: the console has tabs', false],
])('the short posts %j and %j are near-duplicates: %j', (a, b, isDuplicate) => {
  expect(similarity(a, b) >= nearDuplicate).toBe(isDuplicate);
  if (isDuplicate) expect(sharedKeys(a, b)).toBeGreaterThan(3);
});

test('width, case and punctuation make no difference', () => {
  expect(similarity('Ｆａｓｔ ﾋﾞﾙﾄﾞ!', 'fast, ビルド')).toBe(1);
  expect(fingerprint('Ｆａｓｔ ﾋﾞﾙﾄﾞ!')).toEqual(fingerprint('fast, ビルド'));
});

test('texts on one subject share a key', () => {
  expect(sharedKeys('Why Docker eats your disk', 'Ten tricks for smaller Docker images')).toBeGreaterThan(0);
});

test('a text with no words is like nothing', () => {
  expect([similarity('', '…'), fingerprint('…'), isMostlyNew('a', '')]).toEqual([0, [], false]);
});

test('similarity is symmetric and within bounds, and a fingerprint is at most 32 hex keys', () => {
  const text = fc.string({ unit: 'grapheme', size: 'medium' });
  const property = fc.property(text, text, (a, b) => {
    expect(similarity(a, a + b)).toBe(similarity(a + b, a));
    expect(similarity(a, a + b)).toBeLessThanOrEqual(1);
    expect(fingerprint(a).join('')).toMatch(/^(?:[\da-f]{8}){0,32}$/);
  });
  fc.assert(property, { seed: 1 });
});
