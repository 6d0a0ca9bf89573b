import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printsOnly, refuseUngated, withSessionId } from '../../src/claude/passed-arguments.ts';

const id = '0bd08290-03a6-4600-a11b-7d55ea069cf3';

test('a flag that drops or outranks the gates is refused among any others', () => {
  const others = fc.array(
    fc.oneof(fc.constantFrom('--', '-p', '--model', '--permission-mode=plan'), fc.string()),
  );
  const ungated = fc.constantFrom(
    ['--bare'],
    ['--safe-mode'],
    ['--settings', '{}'],
    ['--settings={}'],
    ['--dangerously-skip-permissions'],
    ['--permission-mode', 'acceptEdits'],
    ['--permission-mode=auto'],
    ['--permission-prompt-tool', 'stdio'],
    ['--bg'],
  );
  fc.assert(
    fc.property(others, ungated, others, (before, flag, after) => {
      expect(() => refuseUngated([...before, ...flag, ...after], 'default')).toThrow(/does not (take|allow)/);
    }),
    { seed: 4 },
  );
});

test('a mode at or below the tier passes, and so does a prompt that mentions a flag', () => {
  for (const mode of ['plan', 'manual', 'acceptEdits']) {
    expect(() =>
      refuseUngated(['--permission-mode', mode, 'why is --bare refused?'], 'acceptEdits'),
    ).not.toThrow();
  }
});

test.each([
  [['-c'], undefined],
  [['-pc', 'hello'], undefined],
  [['--resume'], undefined],
  [['--resume', id], id],
  [[`--session-id=${id}`], id],
])('%j names its own session', (args, sessionId) => {
  expect(withSessionId(args)).toEqual({ args, sessionId });
});

test.each([[[]], [['-c', '--fork-session']], [['-ncode']]])('%j gets a new session id', given => {
  const { args, sessionId } = withSessionId(given);
  expect(args).toEqual(['--session-id', sessionId, ...given]);
});

test('-p is found in a group of flags, but not in a value', () => {
  expect([['-cp'], ['--print'], ['-nplan'], ['- plan']].map(printsOnly)).toEqual([true, true, false, false]);
});
