import { badInput } from '../../errors.ts';
import { planReplay, runReplay } from '../../operator/replay.ts';
import type { ReplayQuery } from '../../operator/replay-drafts.ts';
import { planLines, priceOf, replayLines } from '../../operator/replay-text.ts';
import { type Flags, hasTerminal, report, warn } from '../output.ts';
import { withProject } from '../session.ts';
import { stopSignal } from '../stop-signal.ts';

export const replay = (flags: Flags & ReplayQuery & { readonly yes?: boolean }) =>
  withProject(async project => {
    const signal = stopSignal();
    if (process.stderr.isTTY) warn('Running the machine checks ...');
    const plan = await planReplay(project, flags, { signal });
    const isEmpty = plan.checked.length === 0;
    if (!isEmpty) warn(...planLines(plan));
    if (plan.reviews > 0 && !flags.yes) {
      if (flags.json || !hasTerminal())
        throw badInput(`Nothing was spent. To run ${priceOf(plan)}, add --yes.`);
      await (await import('../prompts.ts')).confirmFirst(`Run ${priceOf(plan)}?`, false);
    }
    const onProgress = (done: number, of: number) => warn(`Reviewed ${done} of ${of}.`);
    const result = await runReplay(project, plan, { signal, onProgress });
    report(flags, result, () => (isEmpty ? planLines(plan) : replayLines(result)));
    if (result.drafts.some(draft => 'reason' in draft)) process.exitCode = 3;
  });
