import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startMoai } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { article, openSite } from '../support/site.ts';

const files = {
  'good.md': article('Good'),
  'banned.md': article('Banned', 'A game-changer.'),
  'binary.md': Buffer.from([0xff, 0xd8, 0, 1]),
  'broken.md': '---\ntitle: A\ntags: [one\n---\nText\n',
};

test.each([
  [['submit', 'absent.md'], /absent.md does not exist/],
  [['submit', 'binary.md'], /binary.md is not UTF-8/],
  [['review', 'broken.md'], /broken.md:\d/],
  [['check', 'good.md', '--type', 'poem'], /No content type "poem".*blog/],
  [['show', '42'], /No item 42.*moai list/],
  [['approve', 'x'], /No item "x"/],
  [['list', '--stage', 'over'], /No stage "over".*published/],
  [['run', '--jobs', '0'], /--jobs takes a whole number/],
  [['tier', 'yolo'], /semi-auto.*automatic.*fully-autonomous/],
  [['statsu'], /Did you mean .*status/],
])('moai %j is refused with its cause', async (args, message) => {
  const site = await openSite({ files });
  expect(await site.moai(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(await site.json('list')).toEqual([]);
});

test('one bad file among many does not hide the results of the others', async () => {
  const site = await openSite({ files });
  const checked = await site.moai('check', 'binary.md', 'banned.md', 'good.md', '--json');
  expect(checked.code).toBe(2);
  expect(JSON.parse(checked.stdout)).toMatchObject([
    { file: 'binary.md', error: expect.any(String) },
    { file: 'banned.md', findings: [{ item: 'ban', line: 7 }] },
    { file: 'good.md', findings: [] },
  ]);
  expect((await site.moai('check', 'banned.md')).code).toBe(1);
  expect((await site.moai('submit', 'broken.md', 'good.md')).code).toBe(2);
  expect(await site.json('list')).toMatchObject([{ title: 'Good' }]);
});

test('an unknown key in pipeline.yaml names its line and the nearest known key', async () => {
  const site = await openSite({ config: 'modles: {}' });
  expect(await site.moai('run', '--until-idle')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/pipeline.yaml:2.*modles.*models/),
  });
});

test('with no claude on PATH nothing is passed, lost or charged', async () => {
  const site = await openSite({ files });
  delete site.env.MOAI_CLAUDE_BIN;
  await site.moai('submit', 'good.md');
  for (const args of [
    ['review', 'good.md'],
    ['run', '--until-idle'],
  ]) {
    expect(await site.moai(...args)).toMatchObject({ code: 3, stderr: expect.stringContaining('PATH') });
  }
  expect(await site.item()).toMatchObject({ errors: 0, repairs: 0 });
  expect(await site.json('status')).toMatchObject({ spentTodayUsd: 0, stages: { published: 0, held: 0 } });
});

test('a damaged store is an error, never an empty list, and is left as it is', async () => {
  const cwd = scratch({ '.moai/config/pipeline.yaml': '', '.moai/state/moai.db': 'not a database' });
  for (const command of ['list', 'status', 'inbox']) {
    const ended = await startMoai([command], { cwd, env: {} }).ended;
    expect(ended).toMatchObject({ code: 3, stdout: '', stderr: expect.stringContaining('moai.db') });
  }
  expect(readFileSync(`${cwd}/.moai/state/moai.db`, 'utf8')).toBe('not a database');
});

test('outside a project a command says how to make one', async () => {
  const ended = await startMoai(['list'], { cwd: scratch(), env: {} }).ended;
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining('moai init') });
});

test('an edit that breaks the draft changes nothing, and the text is kept', async () => {
  const site = await openSite({ files });
  await site.moai('submit', 'good.md');
  site.env.EDITOR = 'cp broken.md';
  const { code, stderr } = await site.moai('edit', '1');
  expect(code).toBe(2);
  expect(readFileSync(/kept in (.*)/.exec(stderr)[1], 'utf8')).toBe(files['broken.md']);
  expect((await site.item()).versions).toHaveLength(1);
});
