import { cannotDo } from '../errors.ts';
import { type Surfaces, surfaces, type Tier, tiers } from '../policy/tiers.ts';
import type { Project } from '../project/open-project.ts';
import { autonomyObstacle } from '../project/proof.ts';
import { changeTier } from './tier.ts';

export interface TierChoice {
  readonly tier: Tier;
  readonly surfaces: Surfaces;
  /** Why it would not be granted now. */
  readonly barred?: string;
}

const obstacleTo = (tier: Tier, root: string, env: NodeJS.ProcessEnv) =>
  tier === 'fully-autonomous' ? autonomyObstacle(root, env) : undefined;

export const tierChoices = (root: string, env: NodeJS.ProcessEnv): TierChoice[] =>
  tiers.map(tier => {
    const obstacle = obstacleTo(tier, root, env);
    return { tier, surfaces: surfaces[tier], barred: obstacle && `Not available: ${obstacle.cause}.` };
  });

/** Changes to a tier only if it would be granted. Returns any warning. */
export async function chooseTier(project: Project, tier: Tier): Promise<string | undefined> {
  const obstacle = obstacleTo(tier, project.root, project.env);
  if (obstacle) throw cannotDo(`The tier was not changed to ${tier}: ${obstacle.cause}. ${obstacle.fix}`);
  return changeTier(project, tier);
}
