// The built command in a real pseudo-terminal.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { liveRunners } from '../../src/operator/status.ts';
import { paths } from '../../src/project/paths.ts';
import { cli } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { realisticSeeds, seedItems } from '../support/seed.ts';
import { article, openSite } from '../support/site.ts';
import { openTerminal, type Terminal, type TerminalOptions } from '../support/terminal.ts';
import { itemOf, keys, projectWith } from './screen.tsx';

function start(args: string[], options: TerminalOptions): Terminal {
  const terminal = openTerminal(process.execPath, [cli, ...args], {
    ...options,
    env: { HOME: scratch(), ...options.env },
  });
  onTestFinished(terminal.close);
  return terminal;
}

async function press(terminal: Terminal, key: string, outcome: string | RegExp) {
  terminal.type(key);
  await terminal.shows(outcome);
}

function expectRestored({ emulator, output }: Terminal) {
  expect(emulator.buffer.active.type).toBe('normal');
  expect(emulator.modes).toMatchObject({ bracketedPasteMode: false, wraparoundMode: true });
  expect(output().lastIndexOf('\u001b[?25h')).toBeGreaterThan(output().lastIndexOf('\u001b[?25l'));
}

test('a draft goes through the real claude, rings the bell, and is approved and published', async () => {
  const site = await openSite({ tier: 'semi-auto' });
  const terminal = start([], { cwd: site.root, env: { ...site.env, CI: 'true' } });
  await terminal.shows(/runner: idle.*No drafts yet/s);
  await site.submit('a.md', article('Faster builds', 'This is dubious.'));
  await terminal.shows(/waiting +1\/2 .*Faster builds/);
  await expect.poll(terminal.title).toMatch(/^\(1\) moai: /);
  expect(terminal.bells()).toBe(1);
  await press(terminal, '2', 'Requests');
  await press(terminal, 'a', 'Approve request 1-1');
  await press(terminal, 'y', 'Approved request');
  await press(terminal, '1', '1 published');
  expect(site.read('published/a.md')).toContain('This is sound.');
  await terminal.shows('runner: idle');
  terminal.type('q');
  expect(await terminal.exited).toMatchObject({ exitCode: 0 });
  expectRestored(terminal);
  expect(await liveRunners(site.project)).toEqual([]);
});

test('quitting stops the work in flight, says so, and charges the item nothing', async () => {
  const site = await openSite({ critic: () => new Promise(() => {}) });
  await site.submit('a.md', article('Slow'));
  const terminal = start([], { cwd: site.root, env: site.env });
  await expect.poll(() => site.reviews().length).toBe(1);
  await terminal.shows(/Slow +[⠀-⣿] \d:\d\d/);
  await press(terminal, 'q', 'Quit?');
  terminal.type('y');
  await terminal.exited;
  expect(terminal.text()).toContain('Work in flight (review of item 1) is stopped');
  expect(await site.item()).toMatchObject({ errors: 0, crashes: 0, repairs: 0 });
});

test('it starts a runner when the live one goes away, and with --no-run never', async () => {
  const site = await openSite({ agent: 'none' });
  const watcher = start(['--no-run'], { cwd: site.root });
  await watcher.shows('runner: none');
  const runner = site.start('run');
  await watcher.shows('runner: idle');
  const terminal = start([], { cwd: site.root });
  await terminal.shows('runner: idle');
  runner.child.kill('SIGKILL');
  await expect
    .poll(async () => (await liveRunners(site.project)).map(({ pid }) => pid))
    .toEqual([terminal.pid]);
});

test('the cursor stands after a Japanese note, and Backspace takes one character', async () => {
  const project = await projectWith([{ title: 'A', stage: 'waiting' }]);
  const terminal = start(['--no-run'], { cwd: project.root });
  await terminal.shows('x reject');
  await press(terminal, 'x', 'What should be fixed?');
  await press(terminal, '出典がありません', '> 出典がありません');
  const { active } = terminal.emulator.buffer;
  expect([active.cursorX, terminal.lines()[active.cursorY]]).toEqual([3 + 16, ' > 出典がありません']);
  await press(terminal, keys.backspace, /> 出典がありませ$/m);
  expect(active.cursorX).toBe(3 + 14);
  await press(terminal, keys.enter, 'Rejected request 1-1');
  expect((await itemOf(project, 1)).findings).toEqual([{ item: 'operator', message: '出典がありませ' }]);
});

test('the editor gets the terminal as it was, with its keys and Ctrl-C, and the console comes back', async () => {
  const project = await projectWith([{ title: 'A', stage: 'quarantined' }]);
  const editor =
    'trap "echo interrupted" INT; echo editing; until read -r line; do :; done; echo "$line" >> "$1"';
  const EDITOR = `sh ${join(scratch({ editor }), 'editor')}`;
  const terminal = start(['--no-run'], { cwd: project.root, env: { EDITOR } });
  await terminal.shows('e edit');
  await press(terminal, 'e', 'editing');
  expectRestored(terminal);
  await press(terminal, '\u0003', 'interrupted');
  await press(terminal, 'quite a line\r', 'Saved version 2');
  await press(terminal, keys.enter, '[Draft]');
  await press(terminal, 'G', '│ quite a line');
});

test.each(['SIGTERM', 'SIGINT', 'SIGHUP', 'Ctrl-C'])(
  '%s stops the runner and restores the terminal',
  async way => {
    const project = await projectWith([]);
    const terminal = start([], { cwd: project.root });
    await terminal.shows('runner: idle');
    if (way === 'Ctrl-C') terminal.type('\u0003');
    else process.kill(terminal.pid, way);
    expect(await terminal.exited).toMatchObject({ exitCode: 0 });
    expectRestored(terminal);
    expect(await project.store.count({ prefix: 'runner/' })).toBe(0);
  },
);

test('a crash restores the terminal, and its message can be read', async () => {
  const project = await projectWith([]);
  const crash = join(
    scratch({ 'crash.cjs': "process.on('SIGUSR2', () => { throw new Error('Boom'); });" }),
    'crash.cjs',
  );
  const terminal = start([], { cwd: project.root, env: { NODE_OPTIONS: `-r ${crash}` } });
  await terminal.shows('runner: idle');
  process.kill(terminal.pid, 'SIGUSR2');
  expect((await terminal.exited).exitCode).not.toBe(0);
  expectRestored(terminal);
  expect(terminal.text()).toContain('Error: Boom');
});

test('a key redraws only what changed, a resize redraws it all, and NO_COLOR leaves no styles', async () => {
  const project = await projectWith(realisticSeeds(40));
  const terminal = start(['--no-run'], { cwd: project.root, env: { NO_COLOR: '1' } });
  await terminal.shows('q quit');
  const before = terminal.output().length;
  await press(terminal, 'j', '2 of 40');
  await seedItems(project, [{ title: 'Late', stage: 'queued' }]);
  await terminal.shows('3 of 41');
  expect(terminal.output().slice(before)).not.toContain('\u001b[2J');
  expect(terminal.output().slice(before)).not.toContain('STAGE');
  terminal.resize(200, 60);
  await terminal.until(() => /q quit/.test(terminal.lines()[59] ?? ''));
  const bars = terminal
    .lines()
    .slice(3, 58)
    .map((_, y) =>
      terminal.emulator.buffer.active
        .getLine(y + 3)
        ?.getCell(92)
        ?.getChars(),
    );
  expect(new Set(bars)).toEqual(new Set(['│']));
  terminal.resize(80, 24);
  await terminal.until(text => /^ moai.*today\n.*─ Items.*3 of 41.*q quit$/s.test(text));
  expect(terminal.output()).not.toMatch(/\[[\d;]*m/);
});

test('a damaged store gives an error screen, and quitting it fails', async () => {
  const root = scratch({ [paths.pipeline]: 'agent: none\n', [paths.store]: 'not a database '.repeat(400) });
  const terminal = start([], { cwd: root });
  await terminal.shows(/cannot be shown.*damaged/s);
  terminal.type('q');
  expect(await terminal.exited).toMatchObject({ exitCode: 3 });
  expectRestored(terminal);
});

test('in a folder with no project it offers the wizard, and then opens', async () => {
  const cwd = scratch();
  const declined = start([], { cwd });
  await declined.shows('Set one up here?');
  declined.type('n\r');
  await declined.exited;
  expect(existsSync(join(cwd, '.moai'))).toBe(false);

  const terminal = start([], { cwd });
  await terminal.shows('Set one up here?');
  await press(terminal, keys.enter, 'Autonomy tier');
  const question = () => /^\? .*|No drafts yet/m.exec(terminal.text())?.[0];
  await terminal.until(() => question() !== undefined);
  for (let asked = question(); asked !== 'No drafts yet'; asked = question()) {
    terminal.type(keys.enter);
    await terminal.until(() => ![asked, undefined].includes(question()));
  }
  await press(terminal, '2', 'Nothing waits');
});
