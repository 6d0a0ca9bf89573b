import type { LaunchLimits } from './launch-options.ts';

const tickMs = 250;

/** A longer gap between two ticks means that the machine, or moai, was suspended. */
const sleepMs = 10_000;

export type Overrun = 'time' | 'silence';

/** Times a run by counting ticks, which do not come while the machine sleeps. */
export function startAwakeClock(limits: LaunchLimits, onOverrun: (overrun: Overrun) => void) {
  let awakeMs = 0;
  let heardAtMs = 0;
  let lastTick = Date.now();
  let slept = false;
  let holds = 0;

  function noteSleep() {
    const now = Date.now();
    slept ||= now - lastTick > sleepMs;
    lastTick = now;
  }

  const timer = setInterval(() => {
    noteSleep();
    if (holds > 0) return;
    awakeMs += tickMs;
    if (awakeMs - heardAtMs > limits.silenceSeconds * 1000) onOverrun('silence');
    else if (awakeMs >= limits.seconds * 1000) onOverrun('time');
  }, tickMs);

  return {
    heard() {
      heardAtMs = awakeMs;
    },
    /** Stands still until the work is done. */
    async excluding<T>(work: () => Promise<T>): Promise<T> {
      holds++;
      try {
        return await work();
      } finally {
        holds--;
        heardAtMs = awakeMs;
      }
    },
    stop(): { slept: boolean } {
      clearInterval(timer);
      noteSleep();
      return { slept };
    },
  };
}
