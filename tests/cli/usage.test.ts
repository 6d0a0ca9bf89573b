import { expect, test } from 'vitest';
import { nameOf } from '../../src/cli/command-row.ts';
import { commands } from '../../src/cli/command-table.ts';
import { startMoai } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';

const moai = (...args: string[]) => startMoai(args, { cwd: scratch({ 'blog/a.md': '' }), env: {} }).ended;

test.each(commands)('--help opens with an example for "$usage", outside a project too', async row => {
  const { code, stdout } = await moai(nameOf(row), '--help');
  expect({ code, first: stdout.split('\n')[0] }).toEqual({ code: 0, first: `Example: ${row.example}` });
});

test('the list of commands fits 80 columns', async () => {
  const lines = (await moai('--help')).stdout.split('\n');
  expect(lines).toContain('Decide:');
  expect(lines.filter(line => line.length > 80)).toEqual([]);
});

test.each([
  ['explain git status', /^moai: too many arguments.*\nExample: moai explain "/],
  ['sandbox', /\nExample: moai sandbox verify\n/],
  ['--json list', /Flags come after the command/],
  ['help lsit', /There is no command "lsit"/],
  ['init --site wordpress', /Use zenn, qiita, hugo, astro, jekyll or none/],
  ['init --checks true blog', /"blog" is a folder, not a check/],
])('moai %s is refused with the way to put it right', async (line, message) => {
  expect(await moai(...line.split(' '))).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test('with --json, wrong usage is an {error} like any other', async () => {
  const { code, stdout } = await moai('show', '--json');
  expect({ code, ...JSON.parse(stdout) }).toEqual({
    code: 2,
    error: expect.stringContaining("argument 'id'"),
  });
});
