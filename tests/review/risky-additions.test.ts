import fc from 'fast-check';
import { expect, test } from 'vitest';
import { riskyAdditions } from '../../src/review/repair/risky-additions.ts';

test.each([
  ['It is fast.', 'It is 40% faster.', ['40%']],
  ['It took 10 minutes.', 'It is 10x faster.', ['10x']],
  ['We had 150.', 'We had 15.', ['15']],
  ['It is fast.', 'It is ten times faster.', ['ten times']],
  ['It costs €5.', 'It costs $5.', ['$5']],
  ['Use 1.2.3.', 'Use v1.2.4.', ['1.2.4']],
  ['速い。', '３倍速く、五百人が使い、三割安い。', ['3倍', '五百人', '三割']],
  ['3万円です。', '3億円です。', ['3億円']],
  ['See.', 'See https://a.example/2024/9.', ['https://a.example/2024/9']],
  ['See https://a.example/long', 'See (https://a.example/lo).', ['https://a.example/lo']],
  ['See.', '[a](/a "A") <img src="b.png">\n\n[c]: //c.example', ['/a', '//c.example', 'b.png']],
])('from %j to %j adds %j', (before, after, added) => {
  expect(riskyAdditions(before, after, '')).toEqual(added);
});

test.each([
  ['1,500 users', '１５００ users, 1.5k, 千五百人'],
  ['1万2000円', '¥12,000、1.2万円'],
  ['30 percent', '**30**％、三割'],
  ['three times, 2 million', '3x, 200万'],
  ['2024-01-05', '2024年1月5日'],
  ['a, b', '1. a\n2) b\n\n## 3. c[^4]\n\n① d\n（５）e'],
  ['text', '一般に十分で、一緒に一番を統一する。万一の場合。No one uses h2 or utf8.'],
  ['https://A.example/x/', '[x](https://a.example/x)、https://a.example/xを参照 [up](#top)'],
  ['[w](https://w.example/A_(b))', '(see **https://w.example/A_(b)**).'],
])('what %j holds, in the draft or the facts, covers %j', (known, after) => {
  expect(riskyAdditions(known, after, '')).toEqual([]);
  expect(riskyAdditions('', after, known)).toEqual([]);
});

test('a draft adds nothing to itself', () => {
  const part = fc.constantFrom(
    '1',
    '.',
    ',',
    '万',
    '三',
    '%',
    ' ',
    '\n',
    'ten',
    '](',
    ')',
    'http://a.b/',
    '[a]:',
  );
  const property = fc.property(fc.string({ unit: part, maxLength: 30 }), text => {
    expect(riskyAdditions(text, text, '5 apples')).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
