import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDraft } from '../../src/review/draft.ts';
import { replaceWords } from '../../src/review/replace-words.ts';
import { findingsOf, underReview } from './reviewed.ts';

const checks = `replace: { utilize: use, in order to: to, github: GitHub, サーバ: サーバー, its: "it's", viz: "that is:" }`;

function replaced(text: string, given = checks) {
  const { bundle, draft, rubric } = underReview(text, given);
  return replaceWords(bundle, draft, rubric)?.draft.toString();
}

test.each([
  ['\ufeffUtilize it.\r\n\r\nUTILIZE, ｕｔｉｌｉｚｅ.  \r\n', '\ufeffUse it.\r\n\r\nUSE, use.  \r\n'],
  ['We **utilize** [utilize](/utilize) in order\nto win.', 'We **use** [use](/utilize) to win.'],
  ['Github, github and GitHub', 'GitHub, GitHub and GitHub'],
  ['サーバとサーバーとｻｰﾊﾞ', 'サーバーとサーバーとサーバー'],
  [
    `Don't utilize a 5" disk or the users' one; utilize "it".`,
    `Don't use a 5" disk or the users' one; use "it".`,
  ],
  [
    '---\r\ntitle: "Utilize it" # why\r\nslug: utilize\r\n---\r\nutilize',
    '---\r\ntitle: "Use it" # why\r\nslug: utilize\r\n---\r\nuse',
  ],
  ['---\ntitle: >-\n  Utilize it\n---\n', '---\ntitle: >-\n  Use it\n---\n'],
  ["---\ntitle: 'Its here'\n---\n", `---\ntitle: "It's here"\n---\n`],
  ['---\ntitle: One viz two\n---\n', '---\ntitle: "One that is: two"\n---\n'],
  [
    '+++\ntitle = "Utilize it"\n[extra]\ntitle = "utilize"\n+++\n',
    '+++\ntitle = "Use it"\n[extra]\ntitle = "utilize"\n+++\n',
  ],
])('%j becomes %j', (text, wanted) => {
  expect(replaced(text)).toBe(wanted);
});

test.each([
  'Reutilize, utilized',
  '`utilize`\n\n```\nutilize\n```\n\n    utilize',
  '> We utilize\nand utilize',
  `"utilize" “we utilize” 'we utilize it' 「あの『本』のサーバ」 <q>utilize</q>`,
  'https://a.example/utilize https://a.example/サーバ github.com/a ./utilize utilize.js #utilize @github',
])('%j is left alone, and is no finding', async text => {
  expect(replaced(text)).toBeUndefined();
  expect(await findingsOf(text, checks)).toEqual([]);
});

test.each(['in **order** to', '[utilize]\n\n[utilize]: https://a.example'])(
  '%j is left to the fixer, since replacing would break its markup',
  async text => {
    expect(replaced(text)).toBeUndefined();
    expect(await findingsOf(text, checks)).toMatchObject([{ item: 'replace', line: 1 }]);
  },
);

test('each replacement is reported', () => {
  const { bundle, draft, rubric } = underReview('---\ntitle: Utilize\n---\n\nutilize', checks);
  expect(replaceWords(bundle, draft, rubric)?.replaced).toMatchObject([
    { item: 'replace', quote: 'Utilize', field: 'title', line: 2 },
    { item: 'replace', quote: 'utilize', line: 5 },
  ]);
});

test('replacing a second time changes nothing', () => {
  const { rubric } = underReview('Text', 'replace: { a b: b, c: c d, あい: いあ, ユーザー: ユーザ }');
  const once = (draft: Buffer) => replaceWords({ draft }, parseDraft({ name: 'a.md', draft }), rubric)?.draft;
  const piece = fc.constantFrom(...'a |b |c |C |d |あ|い|ユーザ|ー|"|`|*|\n'.split('|'));
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 30 }), text => {
      const before = Buffer.from(`Start ${text}`);
      expect(once(once(before) ?? before)).toBeUndefined();
    }),
    { seed: 1, numRuns: 300 },
  );
});
