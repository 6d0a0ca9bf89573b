import { expect, test } from 'vitest';
import { newsMs } from '../../src/console/session.ts';
import { reject } from '../../src/operator/answer.ts';
import { readLog } from '../../src/operator/log.ts';
import type { Ask } from '../../src/pipeline/ask.ts';
import { type Project, stampOf } from '../../src/project/open-project.ts';
import { openAsk } from '../../src/store/asks.ts';
import { readAllowed } from '../../src/store/tool-rules.ts';
import { keys, openScreen, projectWith, stagesOf } from './screen.tsx';

const ask = (project: Project, command: string, more: Partial<Ask> = {}) =>
  openAsk(
    project.store,
    {
      kind: 'tool',
      subject: command,
      title: `Bash: ${command.slice(0, 20)}`,
      effect: 'The agent runs it once.',
      exhibits: [{ heading: 'Command', format: 'text', text: command }],
      cautions: [],
      data: { sessionId: 'one' },
      ...more,
    },
    stampOf(project),
  );

const answers = async (project: Project) =>
  (await readLog(project, { kinds: ['approved', 'rejected'], limit: 9 })).map(({ text }) => text);

async function inbox(...commands: string[]) {
  const project = await projectWith([]);
  for (const command of commands) await ask(project, command);
  const screen = await openScreen(project);
  await screen.press('2');
  return { project, screen };
}

test('an operator reads the exact command, harmlessly, and approves it', async () => {
  const { project, screen } = await inbox();
  await ask(project, 'git push\u001b[2K\u202e\nls', { cautions: ['It pushes.'] });
  await screen.shows(
    /The agent runs it once\.\n ! It pushes\.\n.*\n Command\n │ git push\^\[\[2K<U\+202E>\n │ ls/,
  );
  expect(screen.footer()).not.toContain('always');
  await screen.press('A', 'y');
  expect(await answers(project)).toEqual([]);
  await screen.press('a', 'y');
  expect(await answers(project)).toEqual([expect.stringContaining('Approved request r1')]);
});

test('always allowing names the rule first, and a rejection carries its note', async () => {
  const { project, screen } = await inbox();
  await ask(project, 'make', { always: 'Bash(make)' });
  await ask(project, 'ls');
  await screen.shows('Inbox(2)');
  await screen.press('A');
  expect(screen.text()).toContain('nobody is asked about Bash(make)');
  await screen.press('y', 'x', 'だめ', keys.enter);
  expect(await readAllowed(project.store)).toMatchObject([{ rule: 'Bash(make)' }]);
  expect((await answers(project))[1]).toBe('Rejected request r2: Bash: ls (だめ)');
});

test('a command whose end is off the screen is neither approved nor marked until it has been reached', async () => {
  const { project, screen } = await inbox(`echo hello${'\n'.repeat(60)}rm notes`);
  await screen.press('a', 'y', ' ');
  expect(screen.text()).toContain('Read to its end first');
  expect(await answers(project)).toEqual([]);
  await screen.press(keys.enter, 'G');
  expect(screen.text()).toContain('│ rm notes');
  await screen.press('a', 'y');
  expect(await answers(project)).toHaveLength(1);
});

test('an answer never reaches the request that took the place of the one on screen', async () => {
  const { project, screen } = await inbox('one', 'two', 'three');
  await screen.press('a');
  await reject(project, 'r1');
  await screen.shows('│ two');
  await screen.press('y');
  expect(screen.text()).toContain('Request r1 is not open');
  await screen.press('a', 'y');
  screen.pause();
  await screen.press(keys.enter);
  await reject(project, 'r2');
  await screen.shows('Request r2 is no longer open');
  await screen.press('a', 'y');
  expect((await answers(project)).join()).not.toContain('Approved');
});

test("a draft and its own agent's request are two rows, and can be marked together", async () => {
  const project = await projectWith([{ title: 'A', stage: 'waiting' }]);
  await ask(project, 'edit', {
    item: 1,
    exhibits: [{ heading: 'a.md', format: 'diff', text: '-old\n+new\n' }],
  });
  const screen = await openScreen(project);
  await screen.press('2');
  expect(screen.raw()).toContain('\u001b[32m+new');
  expect(screen.footer()).not.toContain('discard');
  await screen.press(' ', 'j', ' ', 'a');
  expect(screen.text()).toContain('Approve 2 requests (r1, 1-1)?');
  await screen.press('y');
  expect(await stagesOf(project, 1)).toEqual(['scheduled']);
  expect(screen.text()).toContain('Nothing waits');
});

test('a last line that a message has covered does not count as read', async () => {
  const { project, screen } = await inbox('ls', `echo hello${'\n'.repeat(12)}rm notes`);
  await screen.press('a', 'y');
  expect(screen.text()).not.toContain('rm notes');
  await screen.press('a');
  expect(screen.text()).toContain('Read to its end first');
  await screen.press('J');
  expect(screen.text()).toContain('│ rm notes');
  await screen.press('a', 'y');
  expect(await answers(project)).toHaveLength(2);
});

test('what was done leaves the screen after a while', async () => {
  const { project, screen } = await inbox('ls');
  await screen.press('a', 'y');
  screen.pause(newsMs);
  await ask(project, 'make');
  await screen.shows('│ make');
  expect(screen.text()).not.toContain('Approved');
});
