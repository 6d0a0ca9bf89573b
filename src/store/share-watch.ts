/**
 * Lets any number of listeners share one watch of a store. `start` is called for the first of them, and what it
 * returns is called once the last has gone.
 */
export function shareWatch(start: (tellAll: () => void) => () => void) {
  const listeners = new Set<{ readonly hear: () => void }>();
  let stopWatching: (() => void) | undefined;

  function stop() {
    stopWatching?.();
    stopWatching = undefined;
  }

  function add(hear: () => void): () => void {
    stopWatching ??= start(() => {
      for (const listener of [...listeners]) listener.hear();
    });
    const listener = { hear };
    listeners.add(listener);
    return () => {
      listeners.delete(listener);
      if (listeners.size === 0) stop();
    };
  }

  return { add, stop };
}
