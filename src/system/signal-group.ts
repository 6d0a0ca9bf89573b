/** Signals a process or, given a negative id, its group. */
export function sendSignal(target: number, signal: NodeJS.Signals): void {
  try {
    process.kill(target, signal);
  } catch {
    // Nothing is left of it.
  }
}

/** Signals a detached child and all that it started. */
export function signalGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  if (pid) sendSignal(-pid, signal);
}
