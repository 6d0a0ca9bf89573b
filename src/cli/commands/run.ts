import { billingNotice } from '../../claude/billing.ts';
import { followLog, lastLogged } from '../../operator/log.ts';
import { readStatus } from '../../operator/status.ts';
import { loadConfig } from '../../project/config.ts';
import { lackOfCredentials } from '../../runner/credential-pause.ts';
import { runPipeline } from '../../runner/run.ts';
import { localTime } from '../../text/local-time.ts';
import { entryLines, stageCounts } from '../lines.ts';
import { type Flags, report, warn } from '../output.ts';
import { withProject } from '../session.ts';
import { stopSignal } from '../stop-signal.ts';
import { dryRun } from './dry-run.ts';

type RunFlags = Flags & { readonly untilIdle?: boolean; readonly dryRun?: boolean; readonly jobs?: number };

export const run = (flags: RunFlags) => (flags.dryRun ? dryRun(flags) : work(flags));

const work = (flags: RunFlags) =>
  withProject(async project => {
    // A fault that appears later only pauses the runner. One that is there now is refused, while someone is watching.
    if (loadConfig(project.root).agent === 'claude') warn(billingNotice(project.env));
    const lack = lackOfCredentials(project);
    if (lack) warn(`moai: ${lack.reason}`);
    if (!flags.untilIdle) warn('The runner is waiting for work. Ctrl-C stops it; the next run carries on.');
    const after = await lastLogged(project);
    // A fault in the store ends the runner, which reports it.
    const stopPrinting = followLog(
      project,
      { after },
      entry => warn(...entryLines(entry)),
      () => {},
    );
    const signal = stopSignal();
    const onOutage = (news: string) => warn(`moai: ${news}`);
    const pauses = await runPipeline(project, { ...flags, signal, onOutage }).finally(stopPrinting);

    const status = await readStatus(project);
    report(flags, status, () => [
      `Items: ${stageCounts(status.stages) || 'none'}.`,
      status.inbox > 0 && 'Next: moai inbox',
    ]);
    if (signal.aborted || pauses.length === 0) return;
    warn(
      ...pauses.map(
        ({ reason, until }) => `moai: paused${until ? ` until ${localTime(until)}` : ''}: ${reason}`,
      ),
    );
    process.exitCode = 3;
  });
