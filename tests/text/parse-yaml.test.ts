import { expect, test } from 'vitest';
import { parseYaml } from '../../src/text/parse-yaml.ts';

test('values are read as written: dates and "no" stay text, and anchors merge', () => {
  const text = 'date: 2026-01-02\r\nlang: no\r\na: &a {x: 1}\r\nb: {<<: *a, y: 2}\r\n';
  expect(parseYaml(text, 'a.yaml')).toEqual({
    date: '2026-01-02',
    lang: 'no',
    a: { x: 1 },
    b: { x: 1, y: 2 },
  });
});

test.each([
  ['a: 1\ntitle: Go: a tour\n', /^a\.md:6: .*in quotes/],
  ['a: 1\na: 2\n', /^a\.md:6: .*Keep one/],
  ['a: 1\nb: {1: x, "1": y}\n', /^a\.md:6: .*"1" is given twice/],
  ['a:\n\tb: 1\n', /^a\.md:6: .*spaces/],
  ['a: 1\nb: "open\n', /^a\.md:6: .*Close every quote/],
  ['a: 1\nb: *bold*\n', /^a\.md:6: .*no anchor.*in quotes/],
  ['a: &a\n  b: *a\n', /^a\.md:6: .*inside the value/],
  ['a: 1\n---\nb: 2\n', /^a\.md:6: .*second document/],
])('the fault in %j is named with its line in the file and a fix', (text, message) => {
  expect(() => parseYaml(text, 'a.md', { firstLine: 5 })).toThrow(message);
});

test('aliases that multiply are refused, not expanded', () => {
  const levels = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n}, `.repeat(9)}]`);
  expect(() => parseYaml(['k0: &k0 [x]', ...levels].join('\n'), 'a.yaml')).toThrow(/^a\.yaml:\d+: .*alias/);
});

test('a hundred aliases are read, and one more is refused by naming the limit', () => {
  const list = (aliases: number) => `- &a x\n${'- *a\n'.repeat(aliases)}`;
  expect(parseYaml(list(100), 'a.yaml')).toHaveLength(101);
  expect(() => parseYaml(list(101), 'a.yaml')).toThrow(/^a\.yaml:102: .*limit is 100 aliases/);
});

test('carriage returns alone are refused, since a comment would hide the whole file', () => {
  expect(() => parseYaml('# Settings\ragent: none\r', 'a.yaml')).toThrow(/^a\.yaml .*carriage return alone/);
});

test('an error does not repeat the stray text that it met', () => {
  expect(() => parseYaml('"a" # b\nhunter2\n', 'a.yaml')).toThrow(/^a\.yaml:2: (?!.*hunter2)/s);
});
