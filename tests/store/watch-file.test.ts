import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { watchFile } from '../../src/store/watch-file.ts';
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
