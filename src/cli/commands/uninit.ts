import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cannotDo, messageOf } from '../../errors.ts';
import { findRoot, isProject, paths } from '../../project/paths.ts';
import { realPath } from '../../project/real-path.ts';
import { applyUninit, planUninit, type Uninit } from '../../setup/uninit.ts';
import { openFileStore } from '../../store/file-store.ts';
import { shelves } from '../../store/keys.ts';
import { openPostgresStore } from '../../store/postgres-store.ts';
import { isAlive, readRunners } from '../../store/runners.ts';
import { storeUrlOf } from '../../store/store-url.ts';
import { machineName } from '../../system/machine-name.ts';
import { plural } from '../../text/plural.ts';
import { type ConfirmFlags, mayAsk } from '../init-flags.ts';
import { dryRunLine, planJson, planLines } from '../init-report.ts';
import { report, warn } from '../output.ts';

/** Whether the store is in use, and why it must stay if it must. */
async function readStore(root: string): Promise<{ isBusy?: boolean; keep?: string }> {
  const path = join(root, paths.store);
  if (!existsSync(path)) return {};
  try {
    const store = openFileStore(path);
    const reads = Promise.all([store.count({ prefix: shelves.rows }), readRunners(store)]);
    const [items, runners] = await reads.finally(() => store.close());
    const keep =
      items > 0 ? `it holds ${plural(items, 'item')}; delete it yourself if you need none` : undefined;
    return { isBusy: runners.some(runner => isAlive(runner, Date.now())), keep };
  } catch (error) {
    return { keep: `it may hold items. ${messageOf(error)}` };
  }
}

/** The database is others' too, and is left as it is. Only a runner on this machine needs these files. */
async function hasRunnerHere(url: string): Promise<boolean> {
  const store = openPostgresStore(url);
  const runners = await readRunners(store).finally(() => store.close());
  return runners.some(runner => runner.host === machineName() && isAlive(runner, Date.now()));
}

async function plan(root: string): Promise<Uninit> {
  const { isBusy, keep } = await readStore(root);
  const url = storeUrlOf(process.env);
  if (isBusy || (url && (await hasRunnerHere(url))))
    throw cannotDo('A runner is at work in this project. Quit it, then run "moai uninit" again.');
  return planUninit(root, process.env, keep);
}

const lines = ({ files, kept }: Uninit, done: boolean) => [
  ...planLines(files, done),
  ...kept.map(({ file, why }) => `  ${(done ? 'kept' : 'keep').padEnd(8)} ${file}: ${why}`),
];

async function confirm(root: string): Promise<void> {
  const preview = await plan(root);
  if (preview.files.length === 0) return;
  warn(`In ${root}:`, ...lines(preview, false));
  const { confirmFirst } = await import('../prompts.ts');
  await confirmFirst('Take these back?', false);
}

export async function uninit(dir: string | undefined, flags: ConfirmFlags): Promise<void> {
  const dryRun = flags.dryRun ?? false;
  const folder = realPath(resolve(dir ?? '.'));
  // A folder that is named is meant, and never the project around it.
  const root = dir !== undefined || isProject(folder) ? folder : (findRoot(folder) ?? folder);
  if (!dryRun && mayAsk(flags)) await confirm(root);
  const changes = await plan(root);
  if (!dryRun) applyUninit(changes);

  const hasChanges = changes.files.length > 0;
  const heading = dryRun
    ? `What "moai uninit" would do in ${root}:`
    : `Took back what moai added to ${root}:`;
  report(flags, { root, dryRun, files: planJson(changes.files), kept: changes.kept }, () => [
    hasChanges ? heading : `There is nothing to take back in ${root}.`,
    ...lines(changes, !dryRun),
    hasChanges &&
      (dryRun ? dryRunLine : 'Drafts and published files are untouched. "moai init" sets moai up again.'),
  ]);
}
