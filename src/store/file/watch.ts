import { type FSWatcher, watch } from 'node:fs';

/** A poll catches what the file system does not report, as on a network or container mount. */
const pollMs = { whileReported: 5000, otherwise: 1000 };

function watchIfPossible(path: string, onChange: () => void): FSWatcher | undefined {
  try {
    const watcher = watch(path, { persistent: false }, onChange);
    return watcher.on('error', () => watcher.close());
  } catch {
    // The system has run out of watches. The poll still sees every commit.
    return undefined;
  }
}

interface Watch {
  /** Looks for a commit now, without waiting to be told of one. */
  look(): void;
  stop(): void;
}

/** Calls `listener` whenever `lastCommit` has moved. It never keeps the process alive. */
export function watchFile(path: string, lastCommit: () => number, listener: () => void): Watch {
  let seen: number | 'fault' = lastCommit();
  let pending: NodeJS.Immediate | undefined;
  let timer: NodeJS.Timeout | undefined;

  function read() {
    try {
      return lastCommit();
    } catch {
      // A fault counts as a change: the listener's own read then meets it, and can report it.
      return 'fault';
    }
  }

  function compare() {
    pending = undefined;
    const before = seen;
    seen = read();
    if (seen !== before) listener();
  }

  // One commit changes the file several times.
  function look() {
    pending ??= setImmediate(compare);
  }

  function poll() {
    const hasMissed = !pending && read() !== seen;
    if (hasMissed) {
      isReported = false;
      look();
    }
    timer = setTimeout(poll, isReported ? pollMs.whileReported : pollMs.otherwise).unref();
  }

  const watcher = watchIfPossible(path, look);
  let isReported = watcher !== undefined;
  // A commit may have come before the watcher was in place.
  look();
  poll();
  return {
    look,
    stop() {
      watcher?.close();
      clearTimeout(timer);
      clearImmediate(pending);
    },
  };
}
