import type { Tier } from '../policy/tiers.ts';
import { asOperator } from '../project/accepted.ts';
import type { Project } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { applyPlan } from '../setup/apply-plan.ts';
import type { PlannedFile } from '../setup/planned-file.ts';
import { readAccepted } from '../store/constitution.ts';
import { logTier } from './tier.ts';

/** `moai init` in a project that is already there. `tier` is one that the operator has chosen. */
export async function setUpAgain(
  project: Project,
  plan: readonly PlannedFile[],
  tier: Tier | undefined,
): Promise<void> {
  const write = () => applyPlan(plan);
  // Until something has been accepted the files stand as they are, so the rubrics can still be fitted freely.
  if (await readAccepted(project.store)) await asOperator(project, write, { choosesTier: Boolean(tier) });
  else write();
  const changesTier = plan.some(({ name, action }) => name === paths.workflow && action === 'update');
  if (tier && changesTier) await logTier(project, tier);
}
