import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitFrontMatter } from '../../src/text/front-matter.ts';

test.each([
  ['plain YAML', '---\na: 1\n---\nBody', 'yaml', 'a: 1\n', 2],
  ['TOML', '+++\na = 1\n+++\nBody', 'toml', 'a = 1\n', 2],
  ['CRLF', '---\r\na: 1\r\n---\r\nBody', 'yaml', 'a: 1\r\n', 2],
  ['a byte order mark', '\ufeff---\na: 1\n---\nBody', 'yaml', 'a: 1\n', 2],
  ['blank lines first', '\n \r\n---\na: 1\n---\nBody', 'yaml', 'a: 1\n', 4],
  ['spaces after the fences', '--- \t\na: 1\n---\u3000\nBody', 'yaml', 'a: 1\n', 2],
  ['dots as the closer', '---\na: 1\n...\nBody', 'yaml', 'a: 1\n', 2],
  ['nothing between the fences', '---\n---\nBody', 'yaml', '', 2],
  ['dashes inside a value', '---\na: |\n  ---\nb: x ---\n---\nBody', 'yaml', 'a: |\n  ---\nb: x ---\n', 2],
])('front matter with %s is found', (_, text, format, source, firstLine) => {
  const found = splitFrontMatter(text, 'a.md');
  expect(found).toMatchObject({ format, source, firstLine });
  expect(text.slice(found.bodyStart)).toBe('Body');
});

test.each(['', 'Text\n---\na: 1\n---\n', '----\nText', '--- not a fence\n'])('%j is all body', text => {
  expect(splitFrontMatter(text, 'a.md')).toMatchObject({ format: 'none', bodyStart: 0 });
});

test('unclosed front matter names its line and the fence that is missing', () => {
  expect(() => splitFrontMatter('\n+++\na = 1\n---\n', 'a.md')).toThrow(/^a\.md:2: .*never closed.*"\+\+\+"/);
});

test('the offsets give back the source and the body, whatever the body holds', () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom('\n', '\r\n'), (body, end) => {
      const text = ['---', 'a: 1', '---', body].join(end);
      const { source, sourceStart, bodyStart } = splitFrontMatter(text, 'a.md');
      expect(text.startsWith(source, sourceStart)).toBe(true);
      expect(text.slice(bodyStart)).toBe(body);
    }),
    { seed: 1 },
  );
});
