// Apart from command.ts, which the benchmarks load without vitest.
import { onTestFinished } from 'vitest';
import { startMoai } from './command.ts';

/** Starts the built command, and ends it with the test. */
export const startForTest: typeof startMoai = (args, options) => {
  const started = startMoai(args, options);
  onTestFinished(async () => {
    started.child.kill('SIGKILL');
    await started.ended;
  });
  return started;
};
