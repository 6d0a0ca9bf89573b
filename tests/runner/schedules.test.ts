// Standing work, on a clock of the test's own.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerAsk } from '../../src/operator/answer-ask.ts';
import { readStatus } from '../../src/operator/status.ts';
import { afterDecision, type Decision } from '../../src/pipeline/decisions.ts';
import type { Row } from '../../src/pipeline/row.ts';
import { firingAfter, readTopics } from '../../src/project/config/writing-plan.ts';
import { loadConfig } from '../../src/project/config.ts';
import { openProject } from '../../src/project/open-project.ts';
import { paths } from '../../src/project/paths.ts';
import { keepSchedules } from '../../src/runner/keep-schedules.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { applyPlan } from '../../src/setup/apply-plan.ts';
import { planInit } from '../../src/setup/init.ts';
import { knowsHistory, vouching } from '../../src/store/history.ts';
import { moveItem } from '../../src/store/items.ts';
import { shelves } from '../../src/store/keys.ts';
import { inboxOf } from '../support/accepted-site.ts';
import { scratch } from '../support/scratch.ts';
import { article, checksOnly, openSite } from '../support/site.ts';
import { drafting, topicIn, writerFiles } from '../support/writing.ts';

const hour = 3_600_000;
const day = 24 * hour;
const pipeline = (lines: string) =>
  `timezone: Europe/Berlin\ncontent:\n  blog:\n    publish: [{ to: folder, path: published }]\n    ${lines.replaceAll('\n', '\n    ')}\n`;

async function open(
  lines: string,
  { from = '2025-01-06T00:00Z', topics = 'A B C D E F G H I', isNew = false } = {},
) {
  const site = await openSite({
    rubric: checksOnly,
    writer: request => drafting(request, article(topicIn(request))),
    files: {
      ...writerFiles,
      [paths.pipeline]: pipeline(`topics: topics.md\n${lines}`),
      'topics.md': topics.replaceAll(' ', '\n'),
    },
  });
  const clock = { at: Date.parse(from) };
  const project = { ...site.project, now: () => clock.at };
  const { store } = project;
  if (!isNew) await store.commit(vouching);
  const config = loadConfig(site.root);
  const runners = [keepSchedules(project), keepSchedules(project)];
  async function pass(ms: number, step = hour) {
    for (const end = clock.at + ms; clock.at < end; clock.at += step)
      await Promise.all(runners.map(tend => tend(config)));
  }
  return {
    ...site,
    project,
    clock,
    pass,
    rows: async () => (await store.list<Row>({ prefix: shelves.rows, limit: 100 })).map(({ value }) => value),
    told: async () => (await store.events({ kinds: ['paused'], limit: 100 })).map(({ text }) => text),
    decide: (id: number, decision: Decision) =>
      moveItem(store, id, { at: clock.at, actor: 'me' }, item => afterDecision(item, decision)),
  };
}

test.each([
  [
    'spring',
    '2025-03-27T00:00Z',
    ['27T01:30', '28T01:30', '29T01:30', '30T01:00', '31T00:30', '01T00:30', '02T00:30'],
  ],
  [
    'autumn',
    '2025-10-23T00:00Z',
    ['23T00:30', '24T00:30', '25T00:30', '26T00:30', '27T01:30', '28T01:30', '29T01:30'],
  ],
])('two runners write once a day through the week in which clocks change in %s', async (_, from, times) => {
  const site = await open('schedule: "30 2 * * *"\nbacklog: 20', { from });
  await site.pass(7 * day, hour / 6);
  const rows = await site.rows();
  expect(rows.map(row => new Date(row.createdAt).toISOString().slice(8, 16))).toEqual(times);
  expect(rows.map(row => row.title).join('')).toBe('ABCDEFG');
});

test.each([
  ['an hour writes nothing twice', hour],
  ['a year, after a jump ahead, goes on writing', 365 * day],
])('a clock that is put back by %s', async (_, jump) => {
  const site = await open('schedule: "30 0 * * *"\nbacklog: 20');
  await site.pass(day);
  site.clock.at += jump - hour;
  await site.pass(hour);
  site.clock.at -= jump;
  await site.pass(2 * day + hour);
  expect((await site.rows()).map(row => row.title).join('')).toBe('ABC');
});

test('the next firing is always later, also within the hours that a clock change touches', () => {
  const changes = fc.constantFrom(Date.parse('2025-03-30T01:00Z'), Date.parse('2025-10-26T01:00Z'));
  const cron = fc.constantFrom('30 2 * * *', '*/20 * * * *', '0 2,3 * * *');
  const isLater = (change: number, minutes: number, line: string) => {
    const at = change + minutes * 60_000;
    expect(firingAfter(line, at, 'Europe/Berlin')).toBeGreaterThan(at);
  };
  fc.assert(fc.property(changes, fc.integer({ min: -120, max: 120 }), cron, isLater), {
    seed: 1,
    numRuns: 300,
  });
});

test('days of downtime give one item, which the runners write and publish once', async () => {
  const site = await open('schedule: "0 9 * * *"');
  const run = () => runPipeline(site.project, { untilIdle: true });
  await run();
  expect(await site.rows()).toEqual([]);
  site.clock.at += 4 * day;
  await Promise.all([run(), run()]);
  expect(await site.rows()).toMatchObject([{ title: 'A', stage: 'published' }]);
  expect(site.read('published/a.md')).toBe(article('A'));
});

test('a backlog pauses writing, is told once, and lifts when an item leaves it', async () => {
  const site = await open('schedule: "0 9 * * *"');
  await site.pass(6 * day);
  expect(await site.rows()).toHaveLength(3);
  expect(await site.told()).toEqual([expect.stringContaining('3 unpublished items')]);
  expect((await readStatus(site.project)).pauses).toHaveLength(1);
  await site.decide(1, { type: 'discard' });
  await site.pass(hour);
  expect((await readStatus(site.project)).pauses).toEqual([]);
  await site.pass(day);
  expect(await site.rows()).toHaveLength(4);
});

test('three quarantines in a row pause writing until a person moves one', async () => {
  const site = await open('schedule: "0 9 * * *"');
  for (const id of [1, 2, 3]) {
    await site.pass(day);
    await site.decide(id, { type: 'quarantine' });
  }
  await site.pass(3 * day);
  expect(await site.told()).toEqual([expect.stringContaining('(1, 2, 3) are all quarantined')]);
  await site.decide(2, { type: 'discard' });
  await site.pass(day);
  expect((await site.rows()).at(-1)?.title).toBe('D');
});

test('a topic is used once however it is spelled, and more topics lift the pause', async () => {
  const site = await open('schedule: "0 9 * * *"', { topics: 'Go ｇｏ' });
  await site.pass(4 * day);
  expect(await site.told()).toEqual([expect.stringContaining('Add some to topics.md')]);
  site.write({ 'topics.md': 'GO\nRust\n' });
  await site.pass(day);
  expect((await site.rows()).map(row => row.title)).toEqual(['Go', 'Rust']);
});

test('a new store in an old project writes nothing until a person says so', async () => {
  const site = await open('schedule: "0 9 * * *"', { isNew: true });
  await site.pass(3 * day);
  expect(await site.rows()).toEqual([]);
  expect(await inboxOf(site)).toMatchObject([{ id: 'r1', kind: 'schedule' }]);
  await answerAsk(site.project, 'r1', { approved: true });
  await site.pass(day);
  expect(await site.rows()).toHaveLength(1);
});

test("only the first init's store knows the project's history", async () => {
  const root = scratch();
  for (const knows of [true, false]) {
    applyPlan(planInit(root));
    const { store } = openProject(root, {});
    expect(await knowsHistory(store)).toBe(knows);
    await store.close();
    rmSync(join(root, paths.state), { recursive: true });
  }
});

test('a topics file may be a Markdown list, saved on Windows', () => {
  const root = scratch({
    't.md':
      '\ufeff# Ideas\r\n\r\n- [x] Done\r\n- [ ] One\r\n2. Two\r\n---\r\n・三\r\n#rust at 10\r\n***\r\n<!-- Not yet:\r\n- Four -->\r\n• Five <!-- soon -->\r\n',
  });
  expect(readTopics(root, { topics: 't.md' })).toEqual(['One', 'Two', '三', '#rust at 10', 'Five']);
});

test.each([
  ['schedule: "0 25 * * *"\ntopics: [a]', 'hour: 25'],
  ['schedule: every day\ntopics: [a]', 'minute, hour, day'],
  ['schedule: "* * * * * *"\ntopics: [a]', 'minute, hour, day'],
  ['schedule: "0 0 30 2 *"\ntopics: [a]', 'never comes'],
  ['schedule: "0 9 * * *"', 'Add "topics"'],
])('%j is refused with its line', (lines, cause) => {
  expect(() => loadConfig(scratch({ [paths.pipeline]: pipeline(lines) }))).toThrow(
    new RegExp(`yaml:5: .*${cause}`),
  );
});
