import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { commands } from '../../src/cli/command-table.ts';
import { tiers } from '../../src/policy/tiers.ts';
import { startMoai } from '../support/command.ts';
import { needs } from '../support/needs.ts';
import { scratch } from '../support/scratch.ts';
import { openTerminal } from '../support/terminal.ts';

const completion = (shell: string) => startMoai(['completion', shell], { cwd: scratch(), env: {} }).ended;

test('bash offers commands, flags and their values', async context => {
  const bash = needs(context, 'bash');
  const { stdout } = await completion('bash');
  const ask = 'COMP_WORDS=(moai "$@"); COMP_CWORD=$#; _moai; declare -p COMPREPLY';
  const offers = (...words: string[]) =>
    execFileSync(bash, ['--norc', '-c', `${stdout}${ask}`, 'bash', ...words], {
      encoding: 'utf8',
      env: {},
    }).match(/(?<==")[^"]+/g) ?? [];
  expect(offers('')).toEqual(expect.arrayContaining(commands.map(({ usage }) => usage.split(' ')[0])));
  expect(offers('sta')).toEqual(['status', 'stats']);
  expect(offers('tier', '')).toEqual(tiers);
  expect(offers('init', '--autonomy-tier', 'f')).toEqual(['fully-autonomous']);
  expect(offers('init', '--site', 'z')).toEqual(['zenn']);
  expect(offers('init', '--agent', '=')).toEqual(['claude', 'none']);
  expect(offers('list', '--stage', '=', 'qua')).toEqual(['quarantined']);
  expect(offers('help', 'ov')).toEqual(['override']);
  expect(offers('log', '--')).toEqual(['--follow', '--item', '--limit', '--json', '--help']);
  expect(offers('spec', 'add', '')).toEqual([]);
  expect(offers('claude', '--')).toEqual([]);
});

test('Tab in bash completes a command, and then a file', async context => {
  const cwd = scratch({ rc: `PS1='ready> '\n${(await completion('bash')).stdout}`, 'first-post.md': '' });
  const screen = openTerminal(needs(context, 'bash'), ['--rcfile', 'rc'], { cwd, env: { HOME: cwd } });
  onTestFinished(screen.close);
  await expect.poll(screen.text).toContain('ready>');
  screen.type('moai subm\tfir\t--ty\t');
  await expect.poll(screen.text).toContain('moai submit first-post.md --type');
});

test('another shell is refused, with the ones that there are', async () => {
  expect(await completion('csh')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('bash, zsh, fish'),
  });
});
