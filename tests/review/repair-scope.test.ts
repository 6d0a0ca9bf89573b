import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Finding } from '../../src/pipeline/finding.ts';
import { keepInScope } from '../../src/review/repair-scope.ts';

type Files = string | [text: string, metaText?: string];

function repair(before: Files, after: Files, ...findings: Partial<Finding>[]) {
  const [text, metaText] = typeof before === 'string' ? [before] : before;
  const [fixed, fixedMeta] = typeof after === 'string' ? [after] : after;
  const { draft, meta, dropped } = keepInScope(
    {
      name: 'a.md',
      draft: Buffer.from(text),
      meta: metaText === undefined ? undefined : Buffer.from(metaText),
      images: [],
    },
    { text: fixed, metaText: fixedMeta },
    findings.map(finding => ({ item: 'style', message: 'Improve it.', ...finding })),
  );
  return { text: draft.toString(), meta: meta?.toString(), dropped };
}

const body = (...paragraphs: string[]) => `${paragraphs.join('\n\n')}\n`;
const yaml = (front: string, text = 'Body.') => `---\n${front}\n---\n${text}\n`;
const toml = (front: string) => `+++\n${front}\n+++\nBody.\n`;
const [intro, claim, outro, last] = [
  'We moved our pipeline to a shared cache last spring.',
  'Builds finish **ten times** sooner than they did.',
  'The setup is described in the handbook.',
  'Questions are welcome on the forum.',
];
const fixedClaim = 'Builds finish sooner than they did.';
const post = body(intro, claim, outro, last);
const onClaim = { quote: 'ten times sooner' };

test('a quote opens its paragraph and no other', () => {
  const after = body(`${intro} Really.`, fixedClaim, 'Something else entirely.');
  expect(repair(post, after, onClaim)).toMatchObject({
    text: body(intro, fixedClaim, outro, last),
    dropped: 2,
  });
});

test('new paragraphs are kept only beside an open one', () => {
  const after = body('Hello!', `${intro} Really.`, 'Before.', fixedClaim, 'After.', outro, 'Far away.', last);
  expect(repair(post, after, onClaim).text).toBe(body(intro, 'Before.', fixedClaim, 'After.', outro, last));
});

test('an open paragraph may be deleted, and its closed neighbour may not', () => {
  expect(repair(post, body(intro, last), onClaim).text).toBe(body(intro, outro, last));
});

test.each([
  ['a closed paragraph moved beside the open one', body(intro, claim, last, outro)],
  ['a closed paragraph merged into the open one', body(intro, `${fixedClaim} ${outro}`, last)],
  ['the open paragraph moved away', body(intro, outro, last, claim)],
])('%s is neither doubled nor lost', (_, after) => {
  expect(repair(post, after, onClaim).text).toBe(post);
});

test('a line opens its paragraph or its field', () => {
  const [before, after] = [yaml('a: 1\nb: 1', '# Old\none\n\ntwo'), yaml('a: 2\nb: 2', '# New\nuno\n\ndos')];
  expect(repair(before, after, { line: 6 }, { line: 3 }).text).toBe(yaml('a: 1\nb: 2', '# Old\nuno\n\ntwo'));
});

test('a fenced block is one paragraph, blank lines and all', () => {
  const [before, after] = [body('```\nfoo()\n\n# bar\n```', intro), body('~~~\nbaz()\n\n# qux\n~~~', 'No.')];
  expect(repair(before, after, { quote: 'foo()' }).text).toBe(body('~~~\nbaz()\n\n# qux\n~~~', intro));
});

test.each([{}, { quote: 'not in the draft' }, { message: 'The author is out of date.' }])(
  'the finding %j opens the body and not the front matter',
  finding => {
    const after = yaml('author: B\ndate: 2', 'New.\n\nMore.');
    expect(repair(yaml('author: A\ndate: 1'), after, finding).text).toBe(
      yaml('author: A\ndate: 1', 'New.\n\nMore.'),
    );
  },
);

test.each([
  { field: 'title' },
  { item: 'Title' },
  { quote: 'ＯＬＤ news' },
  { quote: 'title: Old news' },
  { message: 'The title is vague.' },
  { message: 'Shorten `title`.' },
  { message: 'タイトルが長すぎます。' },
])('the finding %j opens the title alone', finding => {
  const before = yaml("# note\ntitle:   Old news # why\ntags: [ a,  'b' ]");
  const after = yaml('tags:\n  - c\ntitle: "New: news"', 'Changed.');
  expect(repair(before, after, finding).text).toBe(
    yaml('# note\ntitle: "New: news" # why\ntags: [ a,  \'b\' ]'),
  );
});

test.each([
  ['a', 'a: 1\nb: 1', 'b: 2', 'b: 1'],
  ['b', 'a: 1\nb: 1 # old', 'a: 2', 'a: 1'],
  ['b', 'a: 1\n# end', 'b: |\n  x\n\n  y\na: 2', 'a: 1\nb: |\n  x\n\n  y\n# end'],
  ['a', 'a: # why\nb: 1', 'a: x\nb: 2', 'a: x # why\nb: 1'],
  ['a', 'a: x # why\nb: 1', 'a:\n  - x\nb: 2', 'a: # why\n  - x\nb: 1'],
  ['a.c', 'a:\n    b: 1\nd: 1', 'a:\n  b: 2\n  c:\n    - x\nd: 1', 'a:\n    b: 1\n    c:\n      - x\nd: 1'],
  ['a', 'a: &x 1\nb: *x', 'a: &x 2\nb: *x', 'a: &x 1\nb: *x'],
])('opening %s in the YAML %j', (field, before, after, result) => {
  expect(repair(yaml(before), yaml(after), { field }).text).toBe(yaml(result));
});

test.each([
  [
    'a',
    'a = "x" # why\nd = 2020-01-01',
    'a = """\n[y] # z\n"""\nd = 2021-01-01',
    'a = """\n[y] # z\n""" # why\nd = 2020-01-01',
  ],
  ['c', 'a = 1\n\n[t]\nb = 1', 'c = [\n 1,\n]\n[t]\nb = 2', 'a = 1\nc = [\n 1,\n]\n\n[t]\nb = 1'],
  ['t.c', '[t]\nb = 1\n[u]\nc = 1', '[t]\nb = 2\nc = 2\n[u]\nc = 2', '[t]\nb = 1\nc = 2\n[u]\nc = 1'],
  ['t.c', 'a = 1', 'a = 2\n[t]\nc = 2', 'a = 1\n[t]\nc = 2'],
  ['r', 'a = 1\n[[r]]\nb = 1\n[[r]]\nb = 2', 'a = 2\n[[r]]\nb = 3', 'a = 1\n[[r]]\nb = 3'],
  ['d', 'd = 2020-01-01', 'd = 2021-01-01', 'd = 2021-01-01'],
])('opening %s in the TOML %j', (field, before, after, result) => {
  expect(repair(toml(before), toml(after), { field }).text).toBe(toml(result));
});

test('a draft with no front matter gets the field that it lacks', () => {
  expect(repair('Body.\n', yaml('title: New\nextra: 1'), { field: 'title' }).text).toBe(yaml('title: New'));
});

test.each([
  ['draft', 'draft: true', 'draft: false'],
  ['draft', 'draft: true', ''],
  ['published', 'published: false', 'published: "true"'],
  ['published', '', 'published: true'],
  ['private', 'private: false', 'private: true'],
  ['ignorePublish', 'ignorePublish: true', 'ignorePublish: false'],
])('the flag %s is not flipped from %j to %j', (field, was, is) => {
  const before = yaml(`a: 1\n${was}`);
  expect(repair(before, yaml(`a: 1\n${is}`), { field })).toMatchObject({ text: before, dropped: 1 });
});

test('missing metadata is filled in, and a prediction never changes even when it is named', () => {
  const before =
    'hypothesis: Short wins # mine\nexperiment:\n  variant: a\n  metric:\nowner: me\nsources: [a]\n';
  const after =
    'experiment:\n  variant: b\n  metric: clicks\n  days: 7\nowner: you\nsources: [b]\naudience: all\n';
  const named = ['hypothesis', 'experiment', 'sources'].map(name => ({ field: `meta.${name}` }));
  expect(repair([post, before], [post, after], ...named)).toEqual({
    text: post,
    meta: 'hypothesis: Short wins # mine\nexperiment:\n  variant: a\n  metric: clicks\n  days: 7\nowner: me\nsources: [b]\naudience: all\n',
    dropped: 3,
  });
});

test('a metadata file can be made, and cannot be removed', () => {
  expect(repair(post, [post, 'hypothesis: x\nsources: [a]'], {}).meta).toBe('hypothesis: x\nsources: [a]\n');
  expect(repair([post, 'a: 1'], post, {}).meta).toBe('a: 1');
  expect(repair(post, [post, ''], {}).meta).toBeUndefined();
});

test('broken front matter and metadata keep the old ones, and the body is still repaired', () => {
  const result = repair(
    [yaml('title: A'), 'a: 1\n'],
    [yaml('title: [', 'New.'), 'a: "'],
    { field: 'title' },
    {},
  );
  expect(result).toEqual({ text: yaml('title: A', 'New.'), meta: 'a: 1\n', dropped: 2 });
});

test.each([
  '',
  '---\ntitle: A\nOne.\n',
  '---\ntitle: A\nOne.\n\n---\n\nTwo.\n',
  'Here it is:\n---\ntitle: A\n---\nNew.\n',
  yaml('title: A', 'a\0b'),
])('the ruined result %j changes nothing', after => {
  const before = yaml('title: A', 'One.\n\n---\n\nTwo.');
  const { text, dropped } = repair(before, after, {});
  expect(text).toBe(before);
  expect(dropped).toBeGreaterThan(0);
});

test('a 1 MB draft whose every paragraph was touched keeps only the open change', () => {
  const paragraphs = Array.from({ length: 9000 }, (_, n) =>
    `Note ${n} says ${(n * 7919) ** 2}. ${intro} ${last}`.slice(0, 100),
  );
  const after = body(...paragraphs.map(text => `${text} Yes.`));
  const expected = body(...paragraphs.with(4321, `${paragraphs[4321]} Yes.`));
  expect(repair(body(...paragraphs), after, { quote: 'Note 4321 says' }).text === expected).toBe(true);
});

const saved = fc.record({
  mark: fc.constantFrom('', '\ufeff'),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  gap: fc.constantFrom('\n\n', '\n\n\n', '\n \n'),
  ending: fc.constantFrom('', '\n', '\n\n'),
});

test('however a file was saved, only the open paragraph and field change', () => {
  const paragraphs = [intro, claim, outro, last, '共有キャッシュで待ち時間が減りました。'];
  const touched = fc.array(fc.boolean(), { minLength: 5, maxLength: 5 });
  const property = fc.property(saved, fc.nat(4), touched, ({ mark, lineEnd, gap, ending }, open, edits) => {
    const save = (title: string, texts: string[]) =>
      mark +
      `---\n# note\ntitle: ${title}\nn: 01\n---\n${texts.join(gap)}${ending}`.replaceAll('\n', lineEnd);
    const edited = (isEdited: (place: number) => boolean | undefined) =>
      paragraphs.map((text, place) => (isEdited(place) ? `${text}\nAnd ${place}.` : text));
    const after = yaml('title: B\nn: 1', edited(place => edits[place]).join('\n\n'));
    const { text } = repair(save('A', paragraphs), after, { quote: paragraphs[open] }, { field: 'title' });
    expect(text).toBe(
      save(
        'B',
        edited(place => place === open && edits[place]),
      ),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

const line = fc.constantFrom(intro, claim, '', ' ', '# Head', '```', '- a', '---', '  b');
const anyBody = fc.array(line, { maxLength: 14 }).map(lines => lines.join('\n'));

test('no change, or no finding, gives the identical bytes', () => {
  const property = fc.property(saved, anyBody, anyBody, ({ mark, lineEnd }, text, other) => {
    const before = mark + yaml('title: A', text).replaceAll('\n', lineEnd);
    expect(repair(before, yaml('title: A', text), {}, { field: 'title' })).toEqual({
      text: before,
      dropped: 0,
    });
    expect(repair(before, yaml('title: B', other)).text).toBe(before);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('an open body takes every line that the fixer wrote', () => {
  const lines = (text: string) => text.split('\n').filter(each => each.trim());
  const property = fc.property(anyBody, anyBody, (text, other) => {
    const after = yaml('title: A', `${other}\nEnd.`);
    expect(lines(repair(yaml('title: A', text), after, {}).text)).toEqual(lines(after));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
