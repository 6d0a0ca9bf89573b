import { dirname } from 'node:path';
import { cannotDo } from '../../errors.ts';
import { confinementOf } from '../../project/confinement.ts';
import { shellWord } from '../../text/shell-word.ts';
import { runConfined } from '../../workspace/run-confined.ts';
import type { Checks } from '../rubric-shape.ts';
import type { CheckInput } from './fault.ts';

/** Runs one of a rubric's commands within an agent's bounds. It may also write beside the file. */
export async function runCommandConfined(
  { run, timeout }: Checks['commands'][number],
  file: string,
  { root, env, signal, rubric }: CheckInput,
): Promise<{ code: number; output: string }> {
  const confinement = confinementOf(root, env);
  const { code, output, timedOut } = await runConfined([...run, file].map(shellWord).join(' '), {
    ...confinement,
    writable: [...confinement.writable, dirname(file)],
    cwd: root,
    timeoutMs: timeout * 1000,
    signal,
  });
  if (code !== null) return { code, output };
  const cause = timedOut
    ? `did not end in ${timeout} s. Fix it, or raise its timeout.`
    : 'was ended by a signal.';
  throw cannotDo(`${rubric.path}: The command "${run.join(' ')}" ${cause}`);
}
