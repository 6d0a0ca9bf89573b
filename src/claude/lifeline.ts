import type { ChildProcess } from 'node:child_process';
import { startDeathWatch } from '../system/death-watch.ts';
import { sendSignal } from '../system/signal-group.ts';
import { offspringFinder } from './offspring.ts';

/** On SIGTERM the client saves its session and tidies up. It gets this long to do so. */
const graceMs = 700;

interface Tie {
  readonly scratch: string;
  readonly mark?: string;
  /** It leads a process group. An agent in the user's terminal cannot. */
  readonly ownGroup: boolean;
}

/** Sees to it that an agent does not outlive moai. Returns the way to end it and its children. */
export function tieToMoai(child: ChildProcess, tie: Tie, onStartError: (error: Error) => void): () => void {
  child.on('error', onStartError);
  if (!child.pid) return () => {};
  const target = tie.ownGroup ? -child.pid : child.pid;
  const offspring = tie.mark ? offspringFinder(child.pid, tie.mark) : () => [];
  let running = true;
  let timer: NodeJS.Timeout | undefined;
  const signal = (name: NodeJS.Signals) => {
    for (const each of [target, ...offspring()]) sendSignal(each, name);
  };

  const watcher = startDeathWatch(target, tie.scratch);
  watcher.on('error', error => {
    onStartError(error);
    signal('SIGKILL');
  });
  child.on('exit', () => {
    running = false;
    // A person who quits a session may well want to keep the editor or server that it started.
    if (tie.ownGroup || timer) signal('SIGKILL');
    watcher.kill('SIGKILL');
    clearTimeout(timer);
  });

  return () => {
    if (!running || timer) return;
    signal('SIGTERM');
    timer = setTimeout(() => signal('SIGKILL'), graceMs);
  };
}
