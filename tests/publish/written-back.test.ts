import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { submit } from '../../src/operator/submit.ts';
import { essenceOfFile, isWrittenBack, marksIn, withMarks } from '../../src/publish/written-back.ts';
import { stalenessOf } from '../../src/steps/sending/staleness.ts';
import { checksOnly, openSite, prose } from '../support/site.ts';

const id = '0123456789abcdef0123';
const time = '2026-03-01T09:00:00+09:00';
const file = (fields: string, more = '') => `---\n${fields}\n---\n\n${prose('A')}${more}\n`;
const fresh = (more = '') => file("title: 'A'\ntags: [x]\nprivate: false\nupdated_at: ''\nid: null", more);
const saved = file(
  `title: A\ntags:\n  - x\nprivate: false\nupdated_at: '${time}'\nid: ${id}\norganization_url_name: null\nslide: false`,
).replace('---\n\n', '---\n');

test.each([
  ['Qiita CLI saves it', fresh(), saved, true],
  ['it is saved with CRLF', fresh(), `\ufeff${saved.replaceAll('\n', '\r\n')}`, true],
  [
    'DEV gives an id and a date',
    file('published: true'),
    file(`published: true\nid: 12\ndate: '${time}'`),
    true,
  ],
  ['Zenn gives a date', file('title: A'), file('title: A\npublished_at: 2026-03-01 09:00'), true],
  ['a person moves that date', file('published_at: 2026-03-01'), file('published_at: 2026-04-01'), false],
  ['a Hugo post gets a date', file('title: A'), file('title: A\ndate: 2026-03-01'), false],
  ['the id holds words', fresh(), saved.replace(id, 'buy now'), false],
  ['the id is replaced', saved, saved.replace(id, 'f'.repeat(20)), false],
  ['it turns private as well', fresh(), saved.replace('private: false', 'private: true'), false],
  ['the text changes as well', fresh(), `${saved}More.\n`, false],
])('whether it is only written back when %s', (_, before, after, expected) => {
  expect(isWrittenBack(essenceOfFile(Buffer.from(before)), essenceOfFile(Buffer.from(after)))).toBe(expected);
});

test('putting marks in changes nothing else, however the blank fields are written', () => {
  const blank = fc.constantFrom(
    '',
    'id:\n',
    'id: null # later\n',
    'id:   # later\n',
    "id: ''\n",
    '"id": ~\n',
  );
  const property = fc.property(blank, fc.string(), fc.constantFrom('\n', '\r\n'), (line, title, end) => {
    const before = Buffer.from(
      file(`${line}title: ${JSON.stringify(title)}\nbody: |\n  x`).replaceAll('\n', end),
    );
    const after = withMarks(before, { id, updated_at: time });
    expect(marksIn(after)).toEqual({ id, updated_at: time });
    expect(essenceOfFile(after).rest).toBe(essenceOfFile(before).rest);
  });
  fc.assert(property, { seed: 7 });
});

test('a Qiita article stays one item once it has an id, and its revision carries the id', async () => {
  const site = await openSite({ rubric: checksOnly });
  await site.submit('a.md', fresh());
  await site.run();
  site.write({ 'published/a.md': saved });
  const known = { outcome: 'known', item: { id: 1, stage: 'published' } };
  expect((await submit(site.project, [join(site.root, 'published/a.md')]))[0]?.value).toMatchObject(known);
  expect(await site.submit('a.md', saved)).toMatchObject(known);
  const item = await site.item();
  expect(stalenessOf(site.project, item, item.pass, { hash: item.pass?.judge } as never)).toBeUndefined();

  await site.submit('a.md', fresh(' More.'));
  await site.run();
  expect(site.read('published/a.md')).toBe(
    fresh(' More.').replace("''", `"${time}"`).replace('null', `"${id}"`),
  );
});

test("an agent cannot aim a revision at another article's id", async () => {
  const site = await openSite({ rubric: checksOnly });
  const agent = { ...site.project, env: { ...site.env, MOAI_AGENT: '1' } };
  await site.submit('a.md', fresh());
  await site.run();
  await site.submit('a.md', saved, agent);
  await site.submit('a.md', `${saved}More.\n`, agent);
  await site.run();
  expect((await site.item(2)).request?.cautions).toEqual([expect.stringContaining(`It has the id ${id}`)]);
  expect(site.read('published/a.md')).toBe(fresh());
});
