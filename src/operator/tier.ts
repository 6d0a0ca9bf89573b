import type { Tier } from '../policy/tiers.ts';
import { asOperator } from '../project/accepted.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { writeTier } from '../project/write-tier.ts';
import { afterAccepting } from './accept.ts';

export const logTier = (project: Project, tier: Tier): Promise<unknown> =>
  project.store.commit({ events: [{ ...stampOf(project), kind: 'tier', text: `Set the tier to ${tier}.` }] });

/** Returns a warning if the settings could not follow. */
export async function changeTier(project: Project, tier: Tier): Promise<string | undefined> {
  await asOperator(project, () => writeTier(project.root, tier), { choosesTier: true });
  await logTier(project, tier);
  return (await afterAccepting(project, [paths.workflow])).warning;
}
