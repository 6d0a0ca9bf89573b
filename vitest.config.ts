import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.{ts,tsx}'],
    // Some tests look at colours, whatever the person who runs them prefers.
    env: { NO_COLOR: '' },
    // Much of their time is spent waiting, so even a machine with two cores runs two files at once.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Tests start real processes. They wait for conditions, so these limits only catch a hang.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
});
