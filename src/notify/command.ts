import { trustedPath } from '../system/find-program.ts';
import { runToEnd } from '../workspace/run-to-end.ts';
import type { Sender, Undelivered } from './delivery.ts';
import type { Bulletin } from './notice.ts';

/** Runs a program, with no shell, and gives it the notices as JSON. What it prints may hold an address, and is not kept. */
export async function pipeTo(
  [program = '', ...args]: readonly string[],
  bulletin: Bulletin,
  { root, env, timeoutMs }: Sender,
): Promise<Undelivered | undefined> {
  const input = `${JSON.stringify(bulletin)}\n`;
  // It runs outside the sandbox, so nothing that an agent wrote may stand in for it.
  const start = { cwd: root, env: { ...env, PATH: trustedPath(env, [root]) }, timeoutMs, input };
  const ended = await runToEnd(program, args, start).catch(() => undefined);
  if (!ended)
    return { why: `${program} could not be started. Check that it exists and may be run.`, retry: true };
  if (ended.code === 0) return undefined;
  return {
    why: ended.timedOut ? 'It did not end in time.' : `It exited with ${ended.code ?? 'a signal'}.`,
    retry: false,
  };
}
