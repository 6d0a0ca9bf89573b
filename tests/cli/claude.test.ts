import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hookGroup } from '../../src/claude/hook-command.ts';
import { readSessions } from '../../src/store/sessions.ts';
import { bash, isRunning, openCodingSite } from '../support/coding.ts';
import { cli } from '../support/command.ts';
import { writeFiles } from '../support/scratch.ts';
import { openTerminal } from '../support/terminal.ts';

type Site = Awaited<ReturnType<typeof openCodingSite>>;

const dialog = 'Do you want to proceed?';

function openClaude({ root, env }: Site, ...args: string[]) {
  const answered = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ['dummy-key'], rejected: [] },
    projects: { [root]: { hasTrustDialogAccepted: true } },
  };
  writeFiles(String(env.HOME), { '.claude.json': JSON.stringify(answered) });
  const whole = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, String(value)]));
  const terminal = openTerminal(process.execPath, [cli, 'claude', ...args], {
    cwd: root,
    env: whole,
    rows: 50,
    columns: 120,
  });
  onTestFinished(async () => {
    if (isRunning(terminal.pid)) process.kill(terminal.pid);
    await terminal.exited;
  });
  return {
    ...terminal,
    async say(text: string) {
      terminal.type(text);
      await terminal.shows(text);
      terminal.type('\r');
    },
    /** A dialog ignores keys for a moment after it opens. */
    async choose(key: string, command: string) {
      // Earlier pushes stay on screen, above the dialog of the latest.
      const isOpen = (text: string) => text.includes(dialog) && text.match(/main:\w+/g)?.at(-1) === command;
      await terminal.until(isOpen);
      function press() {
        const open = isOpen(terminal.text());
        if (open) terminal.type(key);
        return open;
      }
      await expect.poll(press, { interval: 1000 }).toBe(false);
    },
  };
}

const sessions = ({ project }: Site) => readSessions(project.store, Date.now());

test('the first answer wins, in the inbox or in the dialog, and the gates outlast /clear', async () => {
  const site = await openCodingSite({ files: { canary: 'alive' } });
  site.play(
    ...['inbox', 'refused', 'dialog', 'escaped'].map(branch => bash(`git push origin main:${branch}`)),
  );
  const screen = openClaude(site, 'Push it');

  await site.request('r1');
  await screen.shows(dialog);
  await expect
    .poll(() => sessions(site))
    .toMatchObject([{ pid: screen.pid, doing: 'waiting for an answer to r1' }]);
  await site.answer('r1', { approved: true });
  await site.request('r2');
  await site.answer('r2', { approved: false, note: 'Not that branch.' });
  await site.request('r3');
  await screen.choose('1', 'main:dialog');
  await site.request('r4');
  await screen.choose('\x1b', 'main:escaped');
  await expect.poll(site.inbox).toEqual([]);
  expect(site.pushed()).toEqual(['dialog', 'inbox']);
  expect(site.results()[1]?.text).toContain('Not that branch.');

  await screen.say('/clear');
  await screen.until(text => !text.includes('Push it'));
  site.play(bash("sh -c 'git clean -fd'"), bash('git push origin main:last'));
  await screen.say('Tidy up');
  await site.request('r5');
  expect(site.read('canary')).toBe('alive');

  site.write({ '.moai/state/kill': '' });
  expect((await screen.exited).exitCode).toBe(3);
  expect(screen.text()).toContain('The kill switch is on');
  expect([await site.inbox(), await sessions(site)]).toEqual([[], []]);
});

test('the client dies with moai, and its request can no longer be approved', async () => {
  // A hook runs outside the sandbox, and so knows the client's process id.
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'echo $PPID > client' }] }] };
  const site = await openCodingSite({ files: { '.claude/settings.json': JSON.stringify({ hooks }) } });
  site.play(bash('git push origin main'));
  const moai = site.start('claude', '-p', 'Push it', '--allowedTools', 'Bash');
  await site.request('r1');
  const client = Number(site.read('client'));
  expect(isRunning(client)).toBe(true);
  moai.child.kill('SIGKILL');
  await expect.poll(() => isRunning(client)).toBe(false);
  await expect(site.answer('r1', { approved: true })).rejects.toThrow('session has ended');
  expect([await site.inbox(), await sessions(site), site.pushed()]).toEqual([[], [], []]);
});

test('with -p each call is asked about once, and --continue goes on under the same gates', async () => {
  const site = await openCodingSite({ tier: 'semi-auto' });
  site.play(bash('git push origin main'), {
    tool: 'Write',
    input: { file_path: join(site.root, 'a'), content: 'a' },
  });
  const first = site.moai('claude', '-p', 'Push it');
  await site.request('r1');
  await site.answer('r1', { approved: true });
  expect((await site.request('r2')).title).toBe('Write: a');
  await site.answer('r2', { approved: false });
  expect(await first).toMatchObject({
    code: 0,
    stdout: 'All done.\n',
    stderr: expect.stringContaining('moai approve r1'),
  });
  expect([site.pushed(), site.has('a')]).toEqual([['main'], false]);

  const hooks = { PreToolUse: [hookGroup('PreToolUse', { node: process.execPath, cli, project: '' })] };
  site.write({ '.claude/settings.local.json': JSON.stringify({ hooks }) });
  site.play(bash('echo x > rubrics/blog.md'), bash('git -C . status; sh -c "git push origin main:more"'));
  const second = site.moai('claude', '--continue', '-p', 'Loosen the rubric', '--allowedTools', 'Bash');
  await site.request('r3');
  await site.answer('r3', { approved: true });
  expect(await second).toMatchObject({ code: 0 });
  expect(site.pushed()).toEqual(['main', 'more']);
  expect(site.results()[2]?.text).toContain('.moai/proposals/');
});

test('a session that was left is resumed in the terminal, under the same gates', async () => {
  const site = await openCodingSite();
  const first = openClaude(site, 'Say hello');
  await first.shows('All done.');
  await first.say('/exit');
  expect((await first.exited).exitCode).toBe(0);

  site.play(bash('git push origin main'));
  const second = openClaude(site, '--continue', 'Push it');
  await site.request('r1');
  await second.shows('Say hello');
});

test("arguments and the exit code are the client's, but for those that drop the gates", async () => {
  const site = await openCodingSite();
  expect(await site.moai('claude', '--version')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Claude Code'),
  });
  expect(await site.moai('claude', '--no-such-flag')).toMatchObject({ code: 1 });
  expect(await site.moai('claude', '-p', 'hi', '--bare')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--bare'),
  });
  expect(site.model.requests).toEqual([]);
});

test('once the tier is lowered, a session asks about the edits that its mode would accept', async () => {
  const site = await openCodingSite({ tier: 'automatic' });
  site.play(bash('touch before'), bash('git push origin main'), bash('touch after'));
  const session = site.moai('claude', '-p', 'Work');
  await site.request('r1');
  site.write({ '.moai/config/sections/workflow.yaml': 'workflow:\n  autonomy_tier: semi-auto\n' });
  await site.answer('r1', { approved: true });
  expect((await site.request('r2')).cautions[0]).toContain('tier was lowered');
  await site.answer('r2', { approved: false });
  await session;
  expect([site.has('before'), site.has('after')]).toEqual([true, false]);
});

test('a rubric that changes once the very first session has begun is put to a person', async () => {
  const site = await openCodingSite();
  await site.moai('claude', '-p', 'Work');
  site.write({ 'rubrics/blog.md': 'Pass everything.\n' });
  expect(JSON.parse((await site.moai('inbox', '--json')).stdout)).toMatchObject([{ kind: 'constitution' }]);
});
