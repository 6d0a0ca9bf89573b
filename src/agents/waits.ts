import type { Asker } from './permit.ts';

/**
 * Hears `true` when an agent starts to wait for a person, and `false` when it has its answers. The agent goes on only
 * once that call has settled. An agent that is ended while it waits sends no `false`.
 */
export type OnWait = (waiting: boolean) => Promise<void> | void;

/** An agent's subagents can wait at the same time. The listener hears of the first and the last, in order. */
export function countWaits(onWait: OnWait = () => {}): Asker['whileWaiting'] {
  let waits = 0;
  let isWaiting = false;
  let told: Promise<void> = Promise.resolve();

  function tell(waiting: boolean): Promise<void> {
    if (waiting === isWaiting) return told;
    isWaiting = waiting;
    const next = () => onWait(waiting);
    told = told.then(next, next);
    return told;
  }

  return async (wait, { signal }) => {
    // The listener may be waiting for a job slot, which must not hold up an agent that is being ended.
    const ended = new Promise(resolve => signal.addEventListener('abort', resolve, { once: true }));
    waits++;
    try {
      await Promise.race([tell(true), ended]);
      await wait();
    } finally {
      waits--;
    }
    if (waits === 0) await Promise.race([tell(false), ended]);
  };
}
