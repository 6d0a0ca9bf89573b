/** Aborts on the first request to stop. A second one ends the process at once. */
export function stopSignal(names: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP']): AbortSignal {
  const stop = new AbortController();
  for (const name of names) process.once(name, () => stop.abort());
  return stop.signal;
}
