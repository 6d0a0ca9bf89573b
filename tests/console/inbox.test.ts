import { expect, test } from 'vitest';
import { approve, reject } from '../../src/operator/answer.ts';
import { readLog } from '../../src/operator/log.ts';
import { currentVersion } from '../../src/pipeline/item.ts';
import { keys as storeKeys } from '../../src/store/keys.ts';
import { writeFiles } from '../support/scratch.ts';
import { type Seed, seedItems } from '../support/seed.ts';
import { itemOf, keys, openScreen, projectWith, stagesOf } from './screen.tsx';

const waiting = (...titles: string[]): Seed[] => titles.map(title => ({ title, stage: 'waiting' }));

async function inbox(seeds: Seed[], options: { agent?: string; height?: number } = {}) {
  const project = await projectWith(seeds, options);
  const screen = await openScreen(project, options);
  await screen.press('2');
  return { project, screen };
}

test('an operator reads the raw text, where it goes and the cautions, then approves', async () => {
  const text = '# Hello\n\n<!-- a comment -->\n[click](https://example.com/elsewhere)\n';
  const cautions = ['It was rejected once.'];
  const { project, screen } = await inbox([{ title: 'Hello', stage: 'waiting', text, cautions }]);
  for (const shown of ['Goes to: published/draft-1.md', '! It was rejected once.', ...text.split('\n')])
    expect(screen.text()).toContain(shown);
  await screen.press('a');
  expect(screen.text()).toContain('Approve request 1-1, "Hello"?');
  await screen.press(keys.enter, 'y');
  expect(await stagesOf(project, 1)).toEqual(['waiting']);
  await screen.press('a', 'y');
  expect(await stagesOf(project, 1)).toEqual(['scheduled']);
  expect(screen.text()).toMatch(/Nothing waits for you.*Approved request 1-1/s);
});

test('a review request shows the rubric, or says that it has changed', async () => {
  const { project, screen } = await inbox([
    { title: 'A', stage: 'waiting', kind: 'review', text: 'Words.\n' },
  ]);
  expect(screen.text()).toMatch(/Judge it by rubrics\/blog\.md\n.*Every figure has a source/);
  writeFiles(project.root, { 'rubrics/blog.md': '- Anything goes.\n' });
  await screen.press('a', 'y');
  expect(screen.text()).toContain('Request 1-1 is void, so nothing was approved.');
});

test('a rejection goes to the fixer with its note, typed through an input method', async () => {
  const { project, screen } = await inbox(waiting('A'), { agent: 'claude' });
  await screen.press('x', '出典がありません');
  expect(screen.caret()).toEqual({ x: 3 + 16, y: screen.lines().indexOf(' > 出典がありません') });
  await screen.press(keys.backspace, keys.left, 'q👨‍👩‍👧', keys.backspace, keys.paste('a\ry\r'), keys.enter);
  expect(screen.hasQuit()).toBe(false);
  expect(await itemOf(project, 1)).toMatchObject({
    stage: 'repairing',
    findings: [{ item: 'operator', message: '出典がありまqa y せ' }],
  });
});

test('marked requests are answered together, but for one that was answered elsewhere', async () => {
  const { project, screen } = await inbox(waiting('A', 'B', 'C', 'D'));
  await screen.press(' ', 'j', ' ', 'j', ' ', 'j', 'a');
  expect(screen.text()).toMatch(
    /Approve 3 requests \(1-1, 2-1, 3-1\)\?\n 1-1 "A" goes to published\/draft-1\.md/,
  );
  await reject(project, '2-1');
  await screen.press('y');
  expect(await stagesOf(project, 1, 2, 3, 4)).toEqual(['scheduled', 'quarantined', 'scheduled', 'waiting']);
  expect(screen.text()).toContain('Approved 2 requests (1-1, 3-1). Request 2-1 is not open');
  expect(screen.text()).not.toContain('marked');
});

test.each([
  ['keys joined in one chunk', ['ay']],
  ['a key joined to the answer', ['a', 'jy']],
  ['a pasted answer', ['a', keys.paste('y')]],
  ['a pasted key', [keys.paste('a'), 'y']],
  ['a paste that comes in pieces', ['\u001b[20', '0~', 'a', 'y', 'q', '\u001b[201~']],
  ['a held-down key', ['a', 'a', 'a', 'a', 'aaa']],
  ['text pasted by a terminal that does not mark it', ['a yellow quay\r']],
])('%s approves nothing', async (_, chunks) => {
  const { project, screen } = await inbox(waiting('A', 'B'));
  await screen.press(...chunks);
  expect(await stagesOf(project, 1, 2)).toEqual(['waiting', 'waiting']);
  expect(screen.hasQuit()).toBe(false);
});

test('a yes that comes before its question is drawn approves nothing', async () => {
  const { project, screen } = await inbox(waiting('A'));
  screen.send('a');
  await screen.press('y');
  expect(await stagesOf(project, 1)).toEqual(['waiting']);
});

test('a held-down yes approves one request', async () => {
  const { project, screen } = await inbox(waiting('A', 'B'));
  await screen.press('a', 'y', 'y', 'y');
  expect(await stagesOf(project, 1, 2)).toEqual(['scheduled', 'waiting']);
});

test('two consoles approve a request once, and the slower yes does not reach the next row', async () => {
  const { project, screen } = await inbox(waiting('A', 'B'));
  const other = await openScreen(project);
  await screen.press('a');
  await other.press('2', 'a', 'y');
  await screen.shows(/> 2-1/);
  await screen.press('y');
  expect(screen.text()).toContain('Request 1-1 is not open');
  expect(await readLog(project, { kinds: ['approved'], limit: 9 })).toHaveLength(1);
});

test('a row that has just slid under the cursor is not answered until there was time to see it', async () => {
  const { project, screen } = await inbox(waiting('A', 'B'));
  await approve(project, '1-1');
  await screen.shows(/> 2-1/);
  await screen.press('a');
  expect(screen.text()).toContain('has just changed');
  await screen.press('y');
  expect(await stagesOf(project, 2)).toEqual(['waiting']);
  screen.pause();
  await screen.press('a', 'y');
  expect(await stagesOf(project, 2)).toEqual(['scheduled']);
});

test('a new request leaves the cursor and the place in the text alone', async () => {
  const { project, screen } = await inbox(waiting('A'));
  await screen.press('JJJJ');
  await seedItems(project, waiting('B'));
  await screen.shows('1 of 2');
  expect(screen.selected()).toContain('1-1');
  expect(screen.text()).not.toContain('Goes to');
});

test('a request cannot be answered where its text is not showing', async () => {
  const { project, screen } = await inbox(waiting('A'), { height: 12 });
  await screen.press('a', 'y');
  expect(await stagesOf(project, 1)).toEqual(['waiting']);
  await screen.press(keys.enter, keys.left, 'a', 'y');
  expect(await stagesOf(project, 1)).toEqual(['waiting']);
  await screen.press(keys.tab, 'a', 'y');
  expect(await stagesOf(project, 1)).toEqual(['scheduled']);
});

test('a draft whose bytes are damaged cannot be approved, and does not hide the others', async () => {
  const project = await projectWith(waiting('A', 'B'));
  const blob = storeKeys.blob(currentVersion(await itemOf(project, 1)).draft);
  await project.store.commit({ writes: { [blob]: Buffer.from('other bytes') } });
  const screen = await openScreen(project);
  await screen.press('2');
  expect(screen.text()).toContain('The store is damaged');
  expect(screen.footer()).not.toContain('approve');
  await screen.press('j');
  expect(screen.footer()).toContain('approve');
});

test('escape sequences and direction overrides are spelled out wherever they stand', async () => {
  const nasty = 'a\u001b[8mb\u001b]52;c;eA==\u0007c\u202ed\be\rf';
  const spelled = 'a^[[8mb^[]52;c;eA==^Gc<U+202E>d^He^Mf';
  const project = await projectWith([
    {
      title: nasty,
      stage: 'quarantined',
      findings: [{ item: nasty, message: nasty, quote: nasty }],
      text: nasty,
    },
    { title: nasty, stage: 'waiting', text: nasty, meta: nasty, cautions: [nasty] },
  ]);
  const screen = await openScreen(project, { width: 200, height: 60 });
  for (const key of ['2', 'a', 'n', '3', keys.enter, keys.tab, keys.tab, '4']) {
    await screen.press(key);
    expect(screen.text()).toContain(spelled);
    for (const part of ['\u001b[8m', '\u001b]', '\u0007', '\u202e', '\b', '\r'])
      expect(screen.raw()).not.toContain(part);
  }
});

test('where a request is selected and its text is not showing, an answer says how to get there', async () => {
  const screen = await openScreen(await projectWith([{ title: 'A', stage: 'waiting' }]), { width: 50 });
  await screen.press('a');
  expect(screen.text()).toContain('Read it first: Enter opens it.');
  await screen.press(keys.enter, keys.tab, 'x');
  expect(screen.text()).toContain('Read it first: Tab leads to its Summary.');
});
