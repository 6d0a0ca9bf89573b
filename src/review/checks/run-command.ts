import { spawn } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { cannotDo, codeOf } from '../../errors.ts';
import { wasOpenedToAgents } from '../../project/shell-mark.ts';
import { signalGroup } from '../../system/signal-group.ts';
import type { Checks } from '../rubric-shape.ts';
import type { CheckInput } from './fault.ts';

const outputLimit = { bytes: 8 * 1024 * 1024, name: '8 MB' };

/** Runs one of a rubric's commands on a file, with no shell. Whatever it started ends with it. */
export async function runCommand(
  command: Checks['commands'][number],
  file: string,
  input: CheckInput,
): Promise<{ code: number; output: string }> {
  const { run, timeout } = command;
  const { root, signal, rubric } = input;
  signal?.throwIfAborted();
  const [program = '', ...rest] = run;
  const PATH = [join(root, 'node_modules', '.bin'), input.env.PATH].filter(Boolean).join(delimiter);
  const env = { ...input.env, PATH, NO_COLOR: '1' };
  // An agent's own call is within its bounds already.
  if (wasOpenedToAgents(root) && !input.env.MOAI_AGENT && !input.env.MOAI_SANDBOX) {
    const { runCommandConfined } = await import('./run-command-confined.ts');
    return runCommandConfined(command, file, { ...input, env });
  }
  const child = spawn(program, [...rest, file], {
    cwd: root,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  let timer: NodeJS.Timeout | undefined;
  let abort = () => {};
  try {
    return await new Promise((resolve, reject) => {
      const fail = (cause: string) =>
        reject(cannotDo(`${rubric.path}: The command "${run.join(' ')}" ${cause}`));
      const chunks: Buffer[] = [];
      let size = 0;
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          size += chunk.length;
          if (size > outputLimit.bytes)
            fail(`printed over the limit of ${outputLimit.name}. Make it quieter.`);
        });
      }
      child.on('error', error => {
        if (codeOf(error) === 'ENOENT') fail('was not found. Install it, or correct the rubric.');
        else fail(`could not be started (${error.message}). Check that it is executable.`);
      });
      child.on('exit', () => signalGroup(child.pid, 'SIGKILL'));
      child.on('close', (code, ending) => {
        if (code === null) fail(`was ended by ${ending}. Run it by hand to see why.`);
        else resolve({ code, output: Buffer.concat(chunks).toString() });
      });
      timer = setTimeout(
        () => fail(`did not end in ${timeout} s. Fix it, or raise its timeout.`),
        timeout * 1000,
      );
      abort = () => reject(signal?.reason);
      signal?.addEventListener('abort', abort);
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
    if (child.exitCode === null) signalGroup(child.pid, 'SIGKILL');
    child.stdout.destroy();
    child.stderr.destroy();
  }
}
