import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { runChecks } from '../../../src/review/run-checks.ts';
import { findingsOf, underReview } from '../reviewed.ts';

const script = (lines: string) => ({ 'lint.sh': `#!/bin/sh\n${lines}` });
const lint = (lines: string, command = './lint.sh') =>
  findingsOf('One\nTwo\n', `commands: [${command}]`, { files: script(lines) });

test("a command gets a copy of the draft, and the draft's name is only a name", async () => {
  const name = '-$(touch ran) [a].md';
  const input = underReview('Text', 'commands: [./lint.sh]', {
    name,
    files: script('cat "$1" > seen; echo x > "$1"'),
  });
  expect(await runChecks(input)).toEqual([]);
  expect(readFileSync(join(input.root, 'seen'), 'utf8')).toBe('Text');
  expect(readFileSync(join(input.root, name), 'utf8')).toBe('Text');
  expect(existsSync(join(input.root, 'ran'))).toBe(false);
});

test.each([
  'echo "$1:2:1: Too short"',
  'printf "\\n$1\\n  2:1  Too short\\n"',
  'echo "$1: line 2, col 1, Too short" >&2',
])('a report from %s names the line', async report => {
  expect(await lint(`${report}; exit 1`)).toEqual([
    { item: 'commands', message: './lint.sh: Too short', line: 2, quote: 'Two' },
  ]);
});

test('a refusal with no line is still a finding', async () => {
  expect(await lint('exit 1')).toEqual([{ item: 'commands', message: './lint.sh: It refused the draft.' }]);
});

test.each([
  ['', 'no-such-linter', /was not found/],
  ['', './rubric.md', /could not be started/],
  ['echo Bad settings; exit 2', './lint.sh', /exit code 2.*Bad settings/s],
  ['kill -9 $$', './lint.sh', /ended by SIGKILL/],
  ['yes', './lint.sh', /limit of 8 MB/],
  ['sleep 600', '{ run: ./lint.sh, timeout: 0.1 }', /did not end in 0.1 s/],
])('a command that cannot judge is an error, never a pass (%#)', async (lines, command, message) => {
  await expect(lint(lines, command)).rejects.toMatchObject({
    exitCode: 3,
    message: expect.stringMatching(message),
  });
});

test('stopping ends a running command', async () => {
  const stop = new AbortController();
  const files = script('echo $$ > pid.new; mv pid.new pid; exec sleep 600');
  const input = underReview('Text', 'commands: [./lint.sh]', { files, signal: stop.signal });
  const running = runChecks(input);
  const pid = await vi.waitFor(() => Number(readFileSync(join(input.root, 'pid'), 'utf8')), 10_000);
  stop.abort(new Error('Stopped'));
  await expect(running).rejects.toThrow('Stopped');
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 10_000);
});
