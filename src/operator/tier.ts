import type { Tier } from '../policy/tiers.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { writeTier } from '../project/write-tier.ts';

export const logTier = (project: Project, tier: Tier): Promise<unknown> =>
  project.store.commit({ events: [{ ...stampOf(project), kind: 'tier', text: `Set the tier to ${tier}.` }] });

export async function changeTier(project: Project, tier: Tier): Promise<void> {
  writeTier(project.root, tier);
  await logTier(project, tier);
}
