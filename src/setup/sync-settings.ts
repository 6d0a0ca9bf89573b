import { applyPlan } from './apply-plan.ts';
import { planInstalled, readInstalled } from './installed.ts';
import { lastingTier } from './lasting-tier.ts';
import { renderSettings } from './render-settings.ts';

/**
 * Makes the personal settings follow the project's tier, and this moai's place. `chosen` says that a person
 * has just chosen the tier. It does nothing where init wrote no settings, and throws at a file it cannot parse.
 */
export function syncSettings(
  root: string,
  env: NodeJS.ProcessEnv,
  { chosen }: { readonly chosen: boolean },
): void {
  const installed = readInstalled(root);
  if (!installed) return;
  const { tier } = lastingTier(root, env);
  const choices = { tier, chosen, scope: installed.scope, added: installed.settings, personalOnly: true };
  const { files, added } = renderSettings(root, env, choices);
  applyPlan([planInstalled(root, { ...installed, settings: added }), ...files]);
}
