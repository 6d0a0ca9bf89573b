import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDraft } from '../../src/review/draft.ts';
import { layersOf, proseOf, snippet } from '../../src/review/prose/layers.ts';

const parse = (text: string | Buffer, meta?: string, name = 'post.md') =>
  parseDraft({ name, draft: Buffer.from(text), meta: meta === undefined ? undefined : Buffer.from(meta) });

test.each([
  ['---\ntitle: Stated\n---\n# Heading', 'Stated'],
  ['\ufeff---\r\ntitle: Stated\r\n---\r\nText', 'Stated'],
  ['+++\ntitle = "Stated"\n+++\nText', 'Stated'],
  ['---\ntitle: 1984\n---\nText', '1984'],
  ['```sh\n# a comment\n```\n\n## The `real` **one**', 'The real one'],
  ['Underlined\r\n===\r\n\r\nText', 'Underlined'],
  ['\n\nA short post.\nMore.', 'A short post.'],
  ['あ'.repeat(80), `${'あ'.repeat(59)}…`],
])('the title of %j is %j', (text, title) => {
  expect(parse(text).title).toBe(title);
});

test.each([
  [Buffer.from([0x89, 0x50, 0, 1]), undefined, /post\.md is not UTF-8/],
  ['---\rtitle: a\r---\rText', undefined, /carriage return alone/],
  [' \n', undefined, /post\.md is empty/],
  ['a'.repeat(1024 * 1024 + 1), undefined, /limit of 1 MB/],
  ['---\ntitle: a\n', undefined, /post\.md:1: .*never closed/],
  ['---\na: 1\ntitle: a: b\n---\n', undefined, /post\.md:3: /],
  ['+++\na = 1\ntitle = \n+++\n', undefined, /post\.md:3: /],
  ['---\n- a\n---\n', undefined, /post\.md:2: This is not a set of fields/],
  ['Text', 'a: 1\na: 2\n', /post\.meta\.yaml:2: /],
  [`Text\n${'- '.repeat(300)}x`, undefined, /post\.md:2: .*limit of 200/],
])('a draft that cannot be read is refused with its cause (%#)', (text, meta, message) => {
  expect(() => parse(text, meta)).toThrow(message);
});

test('prose has no code, addresses or markup', () => {
  const text = [
    "---\ntitle: T\n---\nimport A from './a.js';",
    '# Head',
    'Some **bold** _and_ [linked](https://a.example/x) `code` text, snake_case, 2*3, at https://b.example/y',
    '```js\nhidden()\n```',
    '<Note kind="tip">\n  Inside JSX.\n</Note>',
    '<!-- unseen --><pre>raw</pre>{{< shortcode >}}',
    '> Quoted [text][ref]',
    '[ref]: https://c.example',
  ].join('\n\n');
  expect(proseOf(parse(text, undefined, 'post.mdx'))).toBe(
    'Head\n\nSome bold and linked text, snake_case, 2*3, at\n\nInside JSX.\n\nQuoted text',
  );
});

test('every layer keeps the offsets of the text', () => {
  const piece = fc.constantFrom(...'a|あ|👍| |\n|\r\n|`|```|*|[|](|)|<b>|<!--|-->|> |# |{{|}}|$$'.split('|'));
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 40 }), text => {
      const { uncoded, markup, prose } = layersOf(snippet(text));
      expect([uncoded.length, markup.length, prose.length]).toEqual(Array(3).fill(text.length));
    }),
    { seed: 1 },
  );
});
