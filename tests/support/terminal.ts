// A program in a real pseudo-terminal, read as a person sees it: through a terminal emulator's screen.
import { type IPty, spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';

export interface TerminalOptions {
  readonly cwd: string;
  /** The whole environment, besides TERM and PATH. */
  readonly env?: Readonly<Record<string, string>>;
  readonly columns?: number;
  readonly rows?: number;
}

interface Exit {
  readonly exitCode: number;
  readonly signal?: number;
}

export interface Terminal {
  readonly pid: number;
  /** `performance.now()` just before the program was started. */
  readonly startedAt: number;
  /** The emulator, for its cursor, modes and cells. */
  readonly emulator: xterm.Terminal;
  readonly lines: () => string[];
  readonly text: () => string;
  readonly title: () => string;
  readonly bells: () => number;
  /** Every byte that the program has written. */
  readonly output: () => string;
  /** Sends one chunk of input. */
  readonly type: (keys: string) => void;
  readonly resize: (columns: number, rows: number) => void;
  /** Resolves with the `performance.now()` at which the bytes arrived that made the condition true. */
  readonly until: (condition: (text: string) => boolean, what?: string) => Promise<number>;
  readonly shows: (wanted: string | RegExp) => Promise<number>;
  readonly exited: Promise<Exit>;
  /** Ends the program if it is still running. */
  readonly close: () => Promise<void>;
}

/** Only catches a hang. */
const patienceMs = 30_000;

export function openTerminal(file: string, args: readonly string[], options: TerminalOptions): Terminal {
  const { cwd, columns: cols = 80, rows = 24 } = options;
  const env = { PATH: process.env.PATH ?? '', TERM: 'xterm-256color', ...options.env };
  const emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  const waiting = new Set<(at: number) => void>();
  let output = '';
  let title = '';
  let bells = 0;
  let running = true;
  emulator.onTitleChange(next => {
    title = next;
  });
  emulator.onBell(() => bells++);

  const startedAt = performance.now();
  const child: IPty = spawn(file, [...args], { cwd, env, cols, rows });
  child.onData(data => {
    const at = performance.now();
    output += data;
    emulator.write(data, () => {
      for (const look of waiting) look(at);
    });
  });
  const exited = new Promise<Exit>(resolve =>
    child.onExit(exit => {
      running = false;
      emulator.write('', () => resolve(exit));
    }),
  );

  function lines(): string[] {
    const { active } = emulator.buffer;
    return Array.from(
      { length: emulator.rows },
      (_, y) =>
        active
          .getLine(active.baseY + y)
          ?.translateToString(true)
          .trimEnd() ?? '',
    );
  }
  const text = () => lines().join('\n');

  const until: Terminal['until'] = (condition, what = String(condition)) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        waiting.delete(look);
        reject(new Error(`The screen never showed ${what}. It shows:\n${text()}`));
      }, patienceMs);
      function look(at: number) {
        if (!condition(text())) return;
        waiting.delete(look);
        clearTimeout(timer);
        resolve(at);
      }
      waiting.add(look);
      look(performance.now());
    });

  return {
    pid: child.pid,
    startedAt,
    emulator,
    lines,
    text,
    title: () => title,
    bells: () => bells,
    output: () => output,
    type: keys => child.write(keys),
    resize: (columns, height) => {
      emulator.resize(columns, height);
      child.resize(columns, height);
    },
    until,
    shows: wanted =>
      until(now => (typeof wanted === 'string' ? now.includes(wanted) : wanted.test(now)), String(wanted)),
    exited,
    close: async () => {
      if (running) child.kill('SIGKILL');
      await exited;
    },
  };
}
