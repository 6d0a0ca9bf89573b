import fc from 'fast-check';
import { expect, test } from 'vitest';
import { postTextOf } from '../../src/text/post-text.ts';

const posted = (text: string) => postTextOf({ text, bodyStart: 0 });

test.each([
  ['# Title #\r\n\r\n**Bold**, _soft_ and `a_b*c`\r\n', 'Title\n\nBold, soft and a_b*c'],
  ['これは**「重要」**です', 'これは「重要」です'],
  ['[notes](https://e.com/a "Title") and <https://e.com/b>', 'notes (https://e.com/a) and https://e.com/b'],
  ['[https://e.com/a](https://e.com/a)', 'https://e.com/a'],
  ['[notes][N] [n]\n\n[n]: https://e.com', 'notes (https://e.com) n (https://e.com)'],
  ['**https://e.com/a**', 'https://e.com/a'],
  ['- one\n* two\n\n1. three', '• one\n• two\n\n1. three'],
  ['> one\n> two\n\n---\n\nend', '“one\ntwo”\n\nend'],
  ['```sh\nnpm i\n<!-- kept -->\n```', 'npm i\n<!-- kept -->'],
  ['a<!-- private\n\nnote -->b', 'ab'],
  ['a<br>b <b>c</b> \\* &amp; &#x41;&#66; &copy; &mdash;', 'a\nb c * & AB © —'],
  ['<a href="https://e.com">notes</a>.', 'notes (https://e.com).'],
  ['~~old~~ new', 'o̶l̶d̶ new'],
  ['![Cat](https://e.com/a.png)', 'Cat (https://e.com/a.png)'],
])('%j is posted as %j', (written, text) => {
  expect(posted(written).text).toBe(text);
});

test.each([
  '#tag at the start, #_b_ and @_name_',
  'https://e.com/_a_/*b*/c?d=1&copy=2',
  '2*3*4 = 24, snake_case_name and Vec<String>',
  '[PR] done (*^_^*) [a][b] [x] (y)',
  '速くなりました[^1]。\n\n[^1]: 個人の感想です。',
  'Faster[^a].\n\n[^a]: On my machine.',
  'one\ntwo\n\n　three 👨‍👩‍👧',
])('%j is posted as it is', text => {
  expect(posted(text).text).toBe(text);
});

test('images leave the text, in order and with their alt text', () => {
  expect(posted('Hi\n\n![A *grey* cat](<a b.png>)\n<img alt="R&amp;D" src="c.png?x">\n\nBye')).toMatchObject({
    text: 'Hi\n\nBye',
    shown: [
      { ref: 'a b.png', alt: 'A grey cat' },
      { ref: 'c.png', alt: 'R&D' },
    ],
  });
});

test('no mix of markup loses a word', () => {
  const marks = fc.constantFrom(
    '*',
    '**',
    '_',
    '`',
    '[',
    ']',
    '#',
    '> ',
    '- ',
    '\n',
    '\n\n',
    '\\',
    '!',
    ' 語 ',
  );
  fc.assert(
    fc.property(fc.array(marks, { maxLength: 30 }), parts => {
      const text = parts.join('');
      expect(posted(text).text.split('語')).toHaveLength(text.split('語').length);
    }),
    { seed: 7, numRuns: 500 },
  );
});
