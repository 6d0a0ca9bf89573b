import { badInput } from '../../errors.ts';
import { listItems } from '../../operator/lists.ts';
import { submit } from '../../operator/submit.ts';
import { paths } from '../../project/paths.ts';
import { shownPath } from '../../project/shown-path.ts';
import { runPipeline } from '../../runner/run.ts';
import { installDemo } from '../../setup/demo.ts';
import { storeUrlOf } from '../../store/store-url.ts';
import { warnOfFaults } from '../file-faults.ts';
import { itemTable } from '../lines.ts';
import { type Flags, hasTerminal, report, withoutSearch } from '../output.ts';
import { withProject } from '../session.ts';
import { stopSignal } from '../stop-signal.ts';

export async function demo(dir: string | undefined, flags: Flags): Promise<void> {
  if (storeUrlOf(process.env)) {
    throw badInput(
      'MOAI_STORE_URL is set, and the samples would go into that database. Unset it for the demo.',
    );
  }
  const { root, drafts } = installDemo(dir ?? 'moai-demo');
  const folder = shownPath(process.cwd(), root) || '.';
  const hint = `No model runs in this demo. For the real critic, set "agent: claude" in ${folder}/${paths.pipeline}`;
  await withProject(async project => {
    for (const { file, type } of drafts) warnOfFaults(await submit(project, [file], type));
  }, root);
  if (hasTerminal() && !flags.json) {
    return (await import('./console.ts')).openConsole({ run: true }, { cwd: root, hint });
  }
  await withProject(async project => {
    await runPipeline(project, { untilIdle: true, signal: stopSignal() });
    const rows = (await listItems(project, {}, { limit: 1000 })).rows.toReversed();
    report(flags, rows.map(withoutSearch), () => [
      ...itemTable(rows),
      '',
      hint,
      `Next: cd ${folder}, then moai inbox, or moai in a terminal.`,
    ]);
  }, root);
}
