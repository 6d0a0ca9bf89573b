// A warning of Node's would be printed across the console. Node 20 gives those of later versions on request.
import { expect, test } from 'vitest';
import { startMoai } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';

test('the demo, which counts a post as X does, draws no warning from Node', async () => {
  const cwd = scratch({});
  // Up to Node 24, DEP0111 (process.binding, in a bundled lodash) is printed only on request.
  const env = { HOME: cwd, NODE_OPTIONS: '--pending-deprecation --disable-warning=DEP0111' };
  const { code, stdout, stderr } = await startMoai(['demo'], { cwd, env }).ended;
  expect(stderr).not.toContain('Warning');
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/quarantined .* post /) });
});
