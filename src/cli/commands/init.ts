import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cannotDo } from '../../errors.ts';
import type { Tier } from '../../policy/tiers.ts';
import { isAgentShell } from '../../project/agent-shell.ts';
import { hasStore } from '../../project/open-store.ts';
import { findRoot, isProject, paths } from '../../project/paths.ts';
import { bypassObstacle } from '../../project/proof.ts';
import { readTier, type TierReading } from '../../project/read-tier.ts';
import { realPath } from '../../project/real-path.ts';
import { applyPlan } from '../../setup/apply-plan.ts';
import { detectChecks } from '../../setup/detect-checks.ts';
import { detectSite } from '../../setup/detect-site.ts';
import { lastingTier } from '../../setup/lasting-tier.ts';
import { planSetup, type SetupChoices } from '../../setup/plan-setup.ts';
import type { PlannedFile } from '../../setup/planned-file.ts';
import { setupNotes } from '../../setup/setup-notes.ts';
import { storeUrlOf } from '../../store/store-url.ts';
import { choicesFrom, type InitFlags, mayAsk } from '../init-flags.ts';
import {
  choiceLines,
  dryRunLine,
  nextLine,
  planJson,
  planLines,
  tierLines,
  unusedFlags,
} from '../init-report.ts';
import { report, warn } from '../output.ts';

/** A second run can set the tier, and the user's settings reach beyond the project. */
function refuseAgent(root: string, { scope }: SetupChoices): void {
  if (!isAgentShell(process.env) || !(isProject(root) || scope === 'user')) return;
  const subject = isProject(root) ? `${root} is already set up` : '--scope user reaches every project';
  throw cannotDo(`${subject}, and only a person changes that. Run "moai init" in your own terminal.`);
}

const withDetected = (root: string, choices: SetupChoices): SetupChoices => ({
  ...choices,
  site: choices.site ?? detectSite(root),
  checks: choices.checks ?? detectChecks(root),
});

async function ask(root: string, given: SetupChoices, dryRun: boolean): Promise<SetupChoices> {
  const { askChoices } = await import('../init-questions.ts');
  const { confirmFirst } = await import('../prompts.ts');
  const choices = await askChoices(root, given);
  const changes = planSetup(root, process.env, choices).filter(({ action }) => action !== 'keep');
  if (dryRun || changes.length === 0) return choices;
  warn('', `In ${root}:`, ...planLines(changes, false), ...choiceLines(root, changes, choices));
  await confirmFirst('Write these files?', true);
  return choices;
}

async function write(root: string, plan: readonly PlannedFile[], tier: Tier | undefined): Promise<void> {
  const url = storeUrlOf(process.env);
  const isSetUp = existsSync(join(root, paths.pipeline));
  if (url && !isSetUp) {
    const { setUpOnDatabase } = await import('../../operator/set-up-on-database.ts');
    return setUpOnDatabase(root, url, () => applyPlan(plan));
  }
  if (!isSetUp || !hasStore(root, process.env)) return applyPlan(plan);
  const { setUpAgain } = await import('../../operator/set-up-again.ts');
  const { withProject } = await import('../session.ts');
  await withProject(project => setUpAgain(project, plan, tier), root);
}

async function offerProof(root: string): Promise<void> {
  const { tier, requested } = readTier(root, process.env);
  if (requested !== 'fully-autonomous' || tier === requested || bypassObstacle(root, process.env)) return;
  const { offer } = await import('../prompts.ts');
  if (!(await offer('fully-autonomous needs a sandbox proof. Make it now? It costs nothing.'))) return;
  await (await import('./sandbox.ts')).showProof({}, root);
}

/** The tier once `chosen` is in the file, which a dry run never writes. */
function tierAfter(root: string, chosen: Tier | undefined): TierReading {
  const { env } = process;
  if (!chosen || env.MOAI_AUTONOMY_TIER?.trim()) return readTier(root, env);
  return { ...readTier(root, { ...env, MOAI_AUTONOMY_TIER: chosen }), source: 'file' };
}

export async function init(dir: string | undefined, flags: InitFlags): Promise<void> {
  const given = choicesFrom(flags);
  const dryRun = flags.dryRun ?? false;
  // Like every command, it means the project when it is run in one of its subfolders.
  const root = dir === undefined ? (findRoot(process.cwd()) ?? process.cwd()) : realPath(resolve(dir));
  if (!dryRun) refuseAgent(root, given);
  const unused = unusedFlags(root, given);
  // Planning throws at a bad file, which is better heard before the questions than after them.
  if (mayAsk(flags)) planSetup(root, process.env, given);
  const choices = mayAsk(flags) ? await ask(root, given, dryRun) : withDetected(root, given);

  // Planned afresh, since a file may have changed while the preview was on the screen.
  const plan = planSetup(root, process.env, choices);
  if (!dryRun) await write(root, plan, choices.tier);
  if (!dryRun && mayAsk(flags)) await offerProof(root);

  const reading = tierAfter(root, choices.tier);
  const { tier } = lastingTier(root, process.env);
  warn(...unused, ...(dryRun ? [] : setupNotes(root, process.env, tier)), reading.warning);
  report(flags, { root, dryRun, files: planJson(plan), ...reading }, () => [
    dryRun ? `What "moai init" would do in ${root}:` : `moai is set up in ${root}:`,
    ...planLines(plan, !dryRun),
    '',
    ...choiceLines(root, plan, choices),
    ...tierLines(reading),
    dryRun ? dryRunLine : nextLine(root),
  ]);
}
