import { spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { signalGroup } from './signal-group.ts';

export interface Command {
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** A folder that is removed if moai dies before it can do so itself. */
  readonly scratch: string;
}

export interface Exit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
  /** The end of what it printed there. */
  readonly stderr: string;
  readonly startError?: Error;
}

export interface AgentProcess {
  readonly stdin: Writable;
  readonly exited: Promise<Exit>;
  /** Ends it and its children. */
  end(): void;
}

/** On SIGTERM the client ends its shell's children, which SIGKILL would leave. It gets this long to do so. */
const graceSeconds = 2;

const stderrKept = 4096;

// `read` returns when its pipe closes, which the system sees to however moai dies.
const watchScript = `read _; kill -s TERM -- "-$1"; sleep ${graceSeconds}; kill -s KILL -- "-$1"; rm -rf -- "$2"`;

// Not `node:readline`, which on newer Node also breaks at U+2028, in the middle of a JSON string.
function readLines(stream: Readable, onLine: (line: string) => void) {
  let unfinished = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) onLine(line);
  });
}

const startWatcher = (pid: number, scratch: string) =>
  spawn('/bin/sh', ['-c', watchScript, 'moai-watcher', String(pid), scratch], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
  });

/**
 * Starts an agent in a process group of its own, which does not outlive it or moai. The watcher is in place before
 * the caller can write a task, and a client whose input closes without one just exits.
 */
export function startAgentProcess(command: Command, onLine: (line: string) => void): AgentProcess {
  const child = spawn(command.file, command.args, { cwd: command.cwd, env: command.env, detached: true });
  const watcher = child.pid ? startWatcher(child.pid, command.scratch) : undefined;
  let stderr = '';
  let startError: Error | undefined;
  let running = true;
  let timer: NodeJS.Timeout | undefined;

  function failToStart(error: Error) {
    startError = error;
    signalGroup(child.pid, 'SIGKILL');
  }

  child.on('error', failToStart);
  watcher?.on('error', failToStart);
  // A client that exits before it has read its task is reported by its exit.
  child.stdin.on('error', () => {});
  child.stderr.setEncoding('utf8').on('data', chunk => {
    stderr = (stderr + chunk).slice(-stderrKept);
  });
  readLines(child.stdout, onLine);

  child.on('exit', () => {
    running = false;
    signalGroup(child.pid, 'SIGKILL');
    watcher?.kill('SIGKILL');
    clearTimeout(timer);
    // A child that has left the group could hold the pipes open for ever.
    timer = setTimeout(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    }, graceSeconds * 1000);
  });

  return {
    stdin: child.stdin,
    exited: new Promise(resolve =>
      child.on('close', (code, signal) => {
        clearTimeout(timer);
        resolve({ code, signal, stderr, startError });
      }),
    ),
    end() {
      if (!running || timer) return;
      signalGroup(child.pid, 'SIGTERM');
      timer = setTimeout(() => signalGroup(child.pid, 'SIGKILL'), graceSeconds * 1000);
    },
  };
}
