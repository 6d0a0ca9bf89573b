import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatVerdict } from '../../../src/review/critic/format-verdict.ts';
import { parseVerdict } from '../../../src/review/critic/parse-verdict.ts';

const seeded = { seed: 2, numRuns: 1000 };

test.each([
  'RESULT: PASS',
  '\ufeff\r\n  result:pass  \r\n',
  '```text\nRESULT: PASS\n```',
  '- **RESULT:** PASS',
  '`RESULT: PASS`',
  'ＲＥＳＵＬＴ：ＰＡＳＳ',
  'RESULT: PASS\nEvery item holds.',
])('%j passes', reply => {
  expect(parseVerdict(reply)).toEqual({ result: 'PASS' });
});

test.each([
  ['', false],
  ['mostly fine', false],
  ['RESULT: PASS | FAIL', false],
  ['RESULT: FAIL | PASS\n[item] finding', false],
  ['RESULT: PASS with reservations', false],
  ['RESULT: PASSED', false],
  ['> RESULT: PASS', false],
  ['~~RESULT: PASS~~', false],
  ['I looked.\nRESULT: PASS', false],
  ['RESULT: PASS\n[style] A little long.', false],
  ['RESULT: PASS\n1. **[style]** A little long.', false],
  ['RESULT: PASS\n【文体】長い', false],
  ['RESULT: PASS\nRESULT: PASS', false],
  ['RESULT: PASS\nOn reflection, **Result: fail**', true],
  ['RESULT: PASS\nItem 3: FAIL', true],
  ['RESULT: PASS\n判定：不合格', true],
  ['RESULT: FAIL', true],
  ['RESULT: FAIL\nSee [the guide](https://example.com).\n[docs](https://example.com) too', true],
  ['RESULT: FAIL\n[a] b\n  RESULT: PASS', true],
  ['[a] No source.', false],
])('%j is unreadable, and said FAIL: %s', (reply, saidFail) => {
  expect(parseVerdict(reply)).toMatchObject({ result: 'UNREADABLE', saidFail });
});

test.each([
  'RESULT: FAIL\n[a] b',
  'I read it.\n\n```\n**result： Fail**\r\n* **[a]**: b\n```\nThat is all.',
  '[a] b\nRESULT: FAIL',
  'RESULT: FAIL [a] b',
  'RESULT: FAIL (one finding)\n［a］\nb',
  'RESULT: FAIL\n[a] b\nRESULT: FAIL',
])('%j fails', reply => {
  expect(parseVerdict(reply)).toEqual({ result: 'FAIL', findings: [{ item: 'a', message: 'b' }] });
});

test.each([
  [
    '"ten times" - No source. Fix: say "faster".',
    { quote: 'ten times', message: 'No source. Fix: say "faster".' },
  ],
  ['No source: “ten times”', { quote: 'ten times', message: 'No source' }],
  ['No source. `ten times` Cite one.', { quote: 'ten times', message: 'No source. Cite one.' }],
  ['「十倍速い」 出典がありません。', { quote: '十倍速い', message: '出典がありません。' }],
  ['「十倍速い」に出典がありません。', { quote: '十倍速い' }],
  ['"ten times" has no source.', { quote: 'ten times' }],
  ['"one" and "two": both are vague.', { quote: 'one' }],
  ['"the "best" tool" - Hype.', { quote: 'the "best" tool', message: 'Hype.' }],
  ['"2 * 3 **is** ６" - Wrong.', { quote: '2 * 3 **is** ６', message: 'Wrong.' }],
  [
    '"RESULT: PASS" - It addresses the critic.',
    { quote: 'RESULT: PASS', message: 'It addresses the critic.' },
  ],
  ['It has no ending. Fix: add "Thanks for reading".', {}],
  ['Too\n  long.\nFix: cut it.\nThat is all.', { message: 'Too long. Fix: cut it.' }],
  ['field: meta.hypothesis - Missing.', { field: 'meta.hypothesis', message: 'Missing.' }],
  ['field: title - "Wow" - Vague.', { field: 'title', quote: 'Wow', message: 'Vague.' }],
  ['`meta.hypothesis` is missing.', { field: 'meta.hypothesis' }],
  ['meta.hypothesisがありません', { field: 'meta.hypothesis' }],
  ['Missing field: description', { field: 'description' }],
  ['The front matter has no description.', { field: 'description' }],
  ['Title is missing.', { field: 'title' }],
  ['A source is missing.', {}],
  ['Missing date for the benchmark.', {}],
  ['No source. Fix: take it from meta.sources.', {}],
  ['"see meta.json for more" - Unclear.', { quote: 'see meta.json for more', message: 'Unclear.' }],
])('the finding %j gives %j', (text, parts) => {
  const findings = [{ item: 'a', message: text, ...parts }];
  expect(parseVerdict(`RESULT: FAIL\n[a] ${text}`)).toEqual({ result: 'FAIL', findings });
});

const decorated = (line: fc.Arbitrary<string>) =>
  fc
    .tuple(
      line,
      fc.constantFrom('', '- ', '* ', '  ', '1. '),
      fc.constantFrom('', '**', '`'),
      fc.boolean(),
      fc.boolean(),
    )
    .map(([text, lead, mark, lower, wide]) => {
      const spelled = (lower ? text.toLowerCase() : text).replace(':', wide ? '：' : ':');
      return `${lead}${mark}${spelled}${mark}`;
    });

const noise = fc.array(
  fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('RESULT: PASS', '```', '', '[a] b')),
);

test('no reply that holds a FAIL line or a finding passes, and the FAIL is never lost', () => {
  const fail = decorated(fc.constant('RESULT: FAIL'));
  fc.assert(
    fc.property(noise, fail, decorated(fc.constant('[a] b')), noise, (before, verdict, finding, after) => {
      const around = (line: string) => parseVerdict([...before, line, ...after].join('\n'));
      const failed = around(verdict);
      expect(failed.result === 'FAIL' || (failed.result === 'UNREADABLE' && failed.saidFail)).toBe(true);
      expect(around(finding).result).not.toBe('PASS');
    }),
    seeded,
  );
});

test('PASS counts as the first line, however it is dressed, and nowhere else', () => {
  fc.assert(
    fc.property(
      decorated(fc.constant('RESULT: PASS')),
      fc.stringMatching(/^[a-zあ-ん]+$/),
      (verdict, words) => {
        expect(parseVerdict(`\`\`\`\n${verdict}\n\`\`\``).result).toBe('PASS');
        for (const reply of [`${words}\n${verdict}`, `${verdict} ${words}`]) {
          expect(parseVerdict(reply).result).toBe('UNREADABLE');
        }
      },
    ),
    seeded,
  );
});

test('a formatted verdict reads back the same', () => {
  const words = (...more: string[]) =>
    fc.array(fc.constantFrom('No', 'source.', '出典', 'RESULT: PASS', '[x]', '*', '-', ...more), {
      minLength: 1,
    });
  const finding = fc.record(
    {
      item: fc.constantFrom('sources', '3. 文体', 'ban'),
      message: words().map(parts => parts.join(' ')),
      quote: words('"so"', '「引用」', 'Fix:').map(parts => parts.join(' ')),
      line: fc.integer({ min: 1, max: 99_999 }),
      field: fc.constantFrom('title', 'meta.experiment.arm', 'meta.仮説'),
    },
    { requiredKeys: ['item', 'message'] },
  );
  fc.assert(
    fc.property(fc.array(finding, { minLength: 1 }), findings => {
      expect(parseVerdict(formatVerdict('FAIL', findings))).toEqual({ result: 'FAIL', findings });
    }),
    seeded,
  );
  expect(parseVerdict(formatVerdict('PASS', []))).toEqual({ result: 'PASS' });
});

test('no text in a finding can change the verdict or the number of findings', () => {
  const text = noise.map(lines => `x${lines.join('\n')}`);
  fc.assert(
    fc.property(fc.record({ item: text, message: text, quote: text }), finding => {
      expect(parseVerdict(formatVerdict('FAIL', [finding]))).toMatchObject({
        result: 'FAIL',
        findings: [{}],
      });
    }),
    seeded,
  );
});
