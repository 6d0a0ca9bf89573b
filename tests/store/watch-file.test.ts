import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { watchFile } from '../../src/store/file/watch.ts';
import { scratch } from '../support/scratch.ts';

test('a commit that the file system does not report is found by the poll', async () => {
  const listener = vi.fn();
  const lastCommit = vi
    .fn(() => 2)
    .mockReturnValueOnce(1)
    .mockReturnValueOnce(1);
  onTestFinished(watchFile(join(scratch(), 'unwatchable'), lastCommit, listener).stop);
  await expect.poll(() => listener.mock.calls.length).toBe(1);
});

test('the poll is slow until the file system has missed a commit, and quick from then on', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const listener = vi.fn();
  let last = 1;
  onTestFinished(watchFile(join(scratch({ file: '' }), 'file'), () => last, listener).stop);
  const heardAfter = (ms: number) => {
    vi.advanceTimersByTime(ms);
    return listener.mock.calls.length;
  };
  expect(heardAfter(1)).toBe(0);
  last = 2;
  expect([heardAfter(4000), heardAfter(1100)]).toEqual([0, 1]);
  last = 3;
  expect(heardAfter(1100)).toBe(2);
});
