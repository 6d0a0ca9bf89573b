import { spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { tieToMoai } from './lifeline.ts';

export interface Command {
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** A folder that is removed if moai dies before it can do so itself. */
  readonly scratch: string;
  /** For an agent with a shell: a `NAME=value` of `env` that only it and what it starts have. */
  readonly mark?: string;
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

const stderrKept = 4096;

const drainMs = 2000;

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

/**
 * Starts an agent in a process group of its own, which does not outlive it or moai. The watcher is in place before
 * the caller can write a task, and a client whose input closes without one just exits.
 */
export function startAgentProcess(command: Command, onLine: (line: string) => void): AgentProcess {
  const child = spawn(command.file, command.args, { cwd: command.cwd, env: command.env, detached: true });
  let stderr = '';
  let startError: Error | undefined;
  let timer: NodeJS.Timeout | undefined;
  const end = tieToMoai(child, { ...command, ownGroup: true }, error => {
    startError = error;
  });

  // A client that exits before it has read its task is reported by its exit.
  child.stdin.on('error', () => {});
  child.stderr.setEncoding('utf8').on('data', chunk => {
    stderr = (stderr + chunk).slice(-stderrKept);
  });
  readLines(child.stdout, onLine);

  child.on('exit', () => {
    // A child that has left the group could hold the pipes open for ever.
    timer = setTimeout(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    }, drainMs);
  });

  return {
    stdin: child.stdin,
    exited: new Promise(resolve =>
      child.on('close', (code, signal) => {
        clearTimeout(timer);
        resolve({ code, signal, stderr, startError });
      }),
    ),
    end,
  };
}
