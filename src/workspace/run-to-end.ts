import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { cannotDo, messageOf } from '../errors.ts';
import { startDeathWatch } from '../system/death-watch.ts';
import { signalGroup } from '../system/signal-group.ts';

export interface RunLimits {
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

interface Start extends RunLimits {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly input?: string;
  /** Given this, the program is ended if moai dies, and the folder is removed. */
  readonly scratch?: string;
}

export interface Ended {
  /** Null if it was ended. */
  readonly code: number | null;
  readonly output: string;
  readonly errors: string;
  readonly timedOut: boolean;
}

const charactersKept = 1_000_000;

/** Time to tidy up after SIGTERM, and for the pipes to drain after the end. */
const graceMs = 1000;

function tailOf(stream: Readable): () => string {
  let text = '';
  stream.setEncoding('utf8').on('data', chunk => {
    text += chunk;
    if (text.length > 2 * charactersKept) text = text.slice(-charactersKept - 1);
  });
  return () =>
    text.length > charactersKept
      ? `[Only the last million characters are kept.]\n${text.slice(-charactersKept)}`
      : text;
}

/** Runs a program in a process group of its own, which ends with it. */
export async function runToEnd(
  file: string,
  args: readonly string[],
  { cwd, env, input, timeoutMs, signal, scratch }: Start,
): Promise<Ended> {
  signal?.throwIfAborted();
  const child =
    input === undefined
      ? spawn(file, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'], detached: true })
      : spawn(file, args, { cwd, env, detached: true });
  // A program may end without reading its input.
  child.stdin?.on('error', () => {}).end(input);
  const output = tailOf(child.stdout);
  const errors = tailOf(child.stderr);
  const kill = () => signalGroup(child.pid, 'SIGKILL');
  const watcher = scratch && child.pid ? startDeathWatch(-child.pid, scratch).on('error', kill) : undefined;
  let timedOut = false;
  function end() {
    signalGroup(child.pid, 'SIGTERM');
    timers.push(setTimeout(kill, graceMs));
  }
  const timers = [
    setTimeout(() => {
      timedOut = true;
      end();
    }, timeoutMs),
  ];
  child.on('exit', () => {
    for (const timer of timers) clearTimeout(timer);
    kill();
    watcher?.kill('SIGKILL');
    // A child that has left the group could hold the pipes open for ever.
    timers.push(setTimeout(() => [child.stdout, child.stderr].map(pipe => pipe.destroy()), graceMs));
  });
  signal?.addEventListener('abort', end);
  try {
    const [code] = await once(child, 'close').catch(error => {
      throw cannotDo(
        `A command could not be started in ${cwd} (${messageOf(error)}). Check that folder.`,
        error,
      );
    });
    signal?.throwIfAborted();
    return { code: timedOut ? null : code, output: output(), errors: errors(), timedOut };
  } finally {
    for (const timer of timers) clearTimeout(timer);
    signal?.removeEventListener('abort', end);
  }
}
