import { hostname } from 'node:os';
import { expect, test } from 'vitest';
import { quarantine } from '../../src/operator/decide.ts';
import { shelves } from '../../src/store/keys.ts';
import { addSpend } from '../../src/store/spend.ts';
import { writeFiles } from '../support/scratch.ts';
import { realisticSeeds, seedItems } from '../support/seed.ts';
import { writerFiles } from '../support/writing.ts';
import { itemOf, keys, openScreen, projectWith } from './screen.tsx';

const morning = [
  { title: 'A smaller install', stage: 'published', type: 'post' },
  { title: 'Release day', stage: 'waiting' },
  { title: 'Faster builds', stage: 'quarantined' },
] as const;

test('the first screen says what went out, what waits, and why the selected draft failed', async () => {
  const project = await projectWith(morning);
  await addSpend(project.store, Date.now(), 1.25, { timezone: 'UTC' });
  const screen = await openScreen(project);
  expect(screen.lines()[0]).toMatch(
    /moai moai-test-\w+ +semi-auto · runner: none · ! kill: off · \$1\.25 today/,
  );
  expect(screen.lines()[1]).toMatch(
    /\[1 Pipeline\] 2 Inbox\(1\) 3 Quarantine\(1\) 4 Log 5 Sessions 6 Tier 7 SPECs 8 Stats/,
  );
  expect(screen.lines()[2]).toMatch(/Items.* 1 published/);
  expect(screen.selected()).toMatch(/3 +quarantined +2\/2 +now +blog +Faster builds/);
  expect(screen.text()).toMatch(/1 +published +0\/2 +20m +post +A smaller install/);
  expect(screen.text()).toContain('[sources] No source for this figure.');
  await screen.press('G');
  expect(screen.text()).toContain('Published to published/draft-1.md');
  expect(screen.footer()).not.toMatch(/edit|discard|approve/);
});

test('an empty project says what to do next', async () => {
  const screen = await openScreen(await projectWith([]));
  expect(screen.text()).toContain('No drafts yet. Press + to submit a file');
});

test('a row moves when someone else moves its item', async () => {
  const project = await projectWith(morning);
  const screen = await openScreen(project);
  await quarantine(project, { id: 2 });
  await screen.shows(/2 +quarantined .*Release day/);
});

test('a working row shows a spinner, the time taken and what the agent is doing, and a pause says why', async () => {
  const project = await projectWith([{ title: 'Notes', stage: 'queued' }]);
  const work = [{ item: 1, step: 'review', since: Date.now() - 65_000, doing: 'Read a.md' }];
  const runner = { id: 'r', host: hostname(), pid: process.pid, beatAt: Date.now(), tier: 'automatic', work };
  await project.store.commit({ writes: { [`${shelves.runners}r`]: runner } });
  const screen = await openScreen(project);
  expect(screen.selected()).toMatch(/Notes +[⠀-⣿] 1:\d\d Read a\.md/);
  expect(screen.lines()[0]).toContain('semi-auto (runner: automatic) · working');
  expect(screen.text()).toContain('Now: Read a.md');
  screen.pause(60_000);
  await screen.shows(/2:\d\d Read a\.md/);
  screen.pause(-60_000);

  await project.store.commit({
    writes: { [`${shelves.pauses}agents`]: { scope: 'agents', reason: 'Log in.' } },
  });
  await screen.shows(/· paused.*Paused: Log in\./s);
  await screen.press('q');
  expect(screen.text()).toContain('Work in flight (review of item 1) is stopped and counts for nothing.');
  await screen.press(keys.enter);
  expect(screen.hasQuit()).toBe(false);
  await screen.press('q', 'y');
  expect(screen.hasQuit()).toBe(true);
});

test('an operator filters by text, stage and type, and Esc clears the filter', async () => {
  const screen = await openScreen(await projectWith(morning));
  await screen.press('/', 'ＲＥＬ', keys.enter);
  expect(screen.text()).toContain('1 of 1');
  expect(screen.selected()).toContain('Release day');
  await screen.press(keys.esc, 't', 'j', 'j', keys.enter);
  expect(screen.text()).toMatch(/type: post .* 1 of 1/);
  await screen.press('s');
  expect(screen.text()).toMatch(/> all +\n +published \(1\)\n ↑↓/);
  await screen.press('j', keys.enter, '/', 'nowhere', keys.enter);
  expect(screen.text()).toMatch(/stage: published.*Nothing matches/s);
  await screen.press(keys.esc);
  expect(screen.text()).toContain('1 of 3');
});

test('the cursor follows the newest item until one is picked, and then stays on it however many arrive', async () => {
  const project = await projectWith(realisticSeeds(300));
  const screen = await openScreen(project);
  await seedItems(project, [{ title: 'Newest', stage: 'queued' }]);
  await screen.shows(/> 301 .*Newest/);
  await screen.press('jj', keys.pgdn);
  const picked = /\d+/.exec(screen.selected() ?? '')?.[0];
  await seedItems(project, realisticSeeds(100));
  await screen.shows('of 401');
  expect(screen.selected()).toContain(`> ${picked} `);
  await screen.press('G');
  expect(screen.text()).toContain('401 of 401');
  await screen.press('g');
  expect(screen.selected()).toContain('> 401');
});

test('an operator submits a file, completing its path, and keeps what they typed when it is wrong', async () => {
  const project = await projectWith([]);
  writeFiles(project.root, { 'drafts/my note.md': '# A new note\n\nSome words.\n' });
  const screen = await openScreen(project);
  await screen.press('+', 'j', keys.enter, 'drx', keys.enter);
  expect(screen.text()).toMatch(/> drx\n.*does not exist/s);
  await screen.press(keys.backspace, keys.tab, keys.tab, keys.enter);
  expect(screen.text()).toContain('drafts/my note.md: queued as item 1 (post).');
  expect(screen.selected()).toContain('A new note');

  await screen.press('+', keys.enter, keys.paste(`${project.root}/drafts/my\\ note.md `), keys.enter);
  expect(screen.text()).toMatch(/nothing\s+started/);
});

test('W asks for a type and a topic, and queues it for the writer', async () => {
  const project = await projectWith([], { agent: 'claude' });
  writeFiles(project.root, writerFiles);
  const screen = await openScreen(project);
  await screen.press('W', keys.enter, 'Build caches', keys.enter);
  await screen.shows('Item 1 waits for the writer, as blog.');
  expect(screen.selected()).toContain('Build caches');
});

test('any unpublished item can be quarantined by hand', async () => {
  const project = await projectWith([{ title: 'Notes', stage: 'queued' }]);
  const screen = await openScreen(project);
  await screen.press('Q', 'Not this week', keys.enter);
  expect((await itemOf(project, 1)).reason).toBe('Set aside by hand: Not this week');
});

test('a configuration that breaks gives an error screen, and the list comes back once it is mended', async () => {
  const project = await projectWith(morning);
  const screen = await openScreen(project);
  writeFiles(project.root, { '.moai/config/pipeline.yaml': 'agnet: none\n' });
  await project.store.commit({});
  await screen.shows(/cannot be shown.*pipeline\.yaml:1.*agnet/s);
  expect(screen.text()).not.toContain('Faster builds');
  expect(screen.footer()?.trim()).toBe('! kill  q quit');
  writeFiles(project.root, { '.moai/config/pipeline.yaml': 'agent: none\n' });
  await project.store.commit({});
  await screen.shows('Faster builds');
});

test('with no writer, W says so before a topic is typed', async () => {
  const screen = await openScreen(await projectWith([]));
  await screen.press('W');
  expect(screen.text()).toContain('there is no writer');
  expect(screen.footer()).toContain('q quit');
});
