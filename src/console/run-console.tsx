import { EventEmitter } from 'node:events';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { render } from 'ink';
import type { Project } from '../project/open-project.ts';
import { keepHeapSmall } from '../system/small-heap.ts';
import { workInFlight } from './actions/quit.ts';
import { App } from './components/app.tsx';
import { keepRunner } from './own-runner.ts';
import { openSession, type Session } from './session.ts';
import type { Place } from './state.ts';
import { announceRequests } from './terminal/announce.ts';
import { type Screen, screenOn } from './terminal/screen.ts';

export interface ConsoleOptions {
  readonly open: () => Project;
  readonly place: Place;
  /** Whether to run a runner when the project has none. */
  readonly run: boolean;
  readonly hint?: string;
}

const typeAheadMs = 30;
const signals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** With `debug`, Ink hands over each whole frame at once, whatever CI is set to. The screen draws the difference. */
function inkOutput({ draw, size }: Screen) {
  const output = Object.assign(new EventEmitter(), { write: draw });
  return Object.defineProperty(output, 'columns', {
    get: () => size().width,
  }) as unknown as NodeJS.WriteStream;
}

/** What the first frame did not wait for. Loading it holds up keys, so any that were typed ahead go first. */
async function startUp(session: Session, run: boolean) {
  await setTimeout(typeAheadMs);
  await session.follow();
  await setImmediate();
  return run ? keepRunner(session) : undefined;
}

/** Runs the console on this process's terminal until it is quit. Throws the fault that it was showing, if any. */
export async function runConsole({ open, place, run, hint }: ConsoleOptions): Promise<void> {
  const { stdin, stdout } = process;
  const screen = screenOn(stdin, stdout);
  let quit = () => {};
  const ended = new Promise<void>(resolve => {
    quit = resolve;
  });

  async function handOver<T>(work: () => Promise<T>): Promise<T> {
    screen.leave();
    // Node stops reading the terminal a tick after it is told to.
    await setImmediate();
    // A Ctrl-C that was meant for the editor can be heard just after its exit, and must not quit the console.
    return work().finally(() => setImmediate().then(screen.enter));
  }

  function onSignal(signal: NodeJS.Signals) {
    // While an editor has the terminal, the keys that raise these are meant for it.
    if (screen.isEntered() || (signal !== 'SIGINT' && signal !== 'SIGQUIT')) quit();
  }

  const session = await openSession({ open, place, hint, size: screen.size(), handOver, quit });
  const onResize = () => {
    screen.forget();
    session.update({ size: screen.size() });
  };
  for (const signal of signals) process.on(signal, onSignal);
  // Before Node prints a crash, so that it is not lost with the alternate screen.
  process.on('uncaughtExceptionMonitor', screen.leave).on('exit', screen.leave);
  // A terminal that has gone away fails every read and write. That is no crash: the runner still stops cleanly.
  for (const stream of [stdin, stdout, process.stderr]) stream.removeAllListeners('error').on('error', quit);
  stdin.on('end', quit);
  stdout.on('resize', onResize);

  screen.enter();
  const ink = render(<App session={session} onCaret={screen.setCaret} />, {
    stdout: inkOutput(screen),
    debug: true,
    patchConsole: false,
    exitOnCtrlC: false,
    isScreenReaderEnabled: false,
  });
  announceRequests(session, screen);
  const started = startUp(session, run);
  const restoreHeap = keepHeapSmall();

  try {
    await Promise.race([ended, ink.waitUntilExit()]);
  } finally {
    const farewell = workInFlight(session.shown());
    const stopping = started.then(stopRunner => stopRunner?.());
    await session.stop();
    screen.leave();
    ink.unmount();
    // From here a second signal ends the process at once. A hang-up does not: the system and the shell each send
    // one, and the second would cut the runner's stop short and count as a crash.
    for (const signal of signals) if (signal !== 'SIGHUP') process.off(signal, onSignal);
    if (farewell) process.stderr.write(`${farewell}\n`);
    await stopping;
    restoreHeap();
  }
  const { data, fault } = session.shown();
  if (!data) throw fault;
}
