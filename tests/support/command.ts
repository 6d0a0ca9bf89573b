import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { join } from 'node:path';
import type { Readable } from 'node:stream';

export const cli = join(import.meta.dirname, '../../dist/cli.js');

export interface Ended {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Gathers what a process prints. */
export function endOf(child: ChildProcessByStdio<null, Readable, Readable>) {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', text => {
      output[name] += text;
    });
  }
  const ended = new Promise<Ended>(resolve => child.on('close', code => resolve({ code, ...output })));
  return { child, output, ended };
}

/** Starts the built command. */
export const startMoai = (args: string[], options: { cwd: string; env: NodeJS.ProcessEnv }) =>
  endOf(spawn(process.execPath, [cli, ...args], { ...options, stdio: ['ignore', 'pipe', 'pipe'] }));
