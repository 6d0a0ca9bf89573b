import { badInput } from '../../errors.ts';
import { verifySandbox } from '../../operator/sandbox.ts';
import { fold } from '../../text/fold.ts';
import { table } from '../lines.ts';
import { type Flags, report, warn } from '../output.ts';
import { withProject } from '../session.ts';
import { stopSignal } from '../stop-signal.ts';

/** Makes the proof and prints it. Returns whether it passed. */
export const showProof = (flags: Flags, cwd?: string): Promise<boolean> =>
  withProject(async project => {
    const signal = stopSignal();
    const result = await verifySandbox(project, { signal, onProgress: doing => warn(`${doing}...`) }).catch(
      error => {
        if (!signal.aborted) throw error;
        warn('Stopped. Nothing was changed.');
      },
    );
    if (!result) return false;
    report(flags, result, () => [
      ...table(result.probes.map(({ name, passed, detail }) => [passed ? 'ok' : 'FAILED', name, detail])),
      result.proven ? 'The sandbox is proven, so fully-autonomous can be used here.' : result.reason,
      result.fix,
    ]);
    return result.proven;
  }, cwd);

export async function sandbox(action: string, flags: Flags): Promise<void> {
  if (fold(action) !== 'verify')
    throw badInput(`"moai sandbox" has no "${action}". Run "moai sandbox verify".`);
  if (!(await showProof(flags))) process.exitCode = 1;
}
