import { cannotDo } from '../errors.ts';
import { type Surfaces, surfaces, type Tier, tiers } from '../policy/tiers.ts';
import type { Project } from '../project/open-project.ts';
import { grantTier } from '../project/read-tier.ts';
import { changeTier } from './tier.ts';

export interface TierChoice {
  readonly tier: Tier;
  readonly surfaces: Surfaces;
  /** Why it would not be granted now. */
  readonly barred?: string;
}

export const tierChoices = (root: string, env: NodeJS.ProcessEnv): TierChoice[] =>
  tiers.map(tier => ({ tier, surfaces: surfaces[tier], barred: grantTier(tier, env, root).reason }));

/** Changes to a tier only if it would be granted. Returns any warning. */
export async function chooseTier(project: Project, tier: Tier): Promise<string | undefined> {
  const { reason } = grantTier(tier, project.env, project.root);
  if (reason) throw cannotDo(`The tier was not changed. ${reason}`);
  return changeTier(project, tier);
}
