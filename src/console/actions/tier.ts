import { surfaceNames, tierMeanings } from '../../policy/tier-words.ts';
import { surfaces, type Tier, tiers } from '../../policy/tiers.ts';
import { grantTier, readTier } from '../../project/read-tier.ts';
import { say } from '../draw/document.ts';
import type { Controls, Data } from '../state.ts';
import { done, onProject } from './on-screen.ts';

function confirmTier(controls: Controls, { project, status }: Data, wanted: Tier) {
  const { root, env } = project;
  const { tier, reason } = grantTier(wanted, env, root);
  const [from, to] = [status.tier.surfaces, surfaces[tier]];
  const details = [
    reason ? say(reason, 'bad') : say(tierMeanings[tier]),
    ...surfaceNames
      .filter(([surface]) => from[surface] !== to[surface])
      .map(([surface, name]) => say(`${name}: ${from[surface]} → ${to[surface]}`, 'accent')),
  ];
  const onYes = async () => {
    const { changeTier } = await import('../../operator/tier.ts');
    const warning = await changeTier(project, wanted);
    const isOverruled = readTier(root, env).requested !== wanted;
    if (isOverruled) done(controls, `The file now says ${wanted}.`, 'MOAI_AUTONOMY_TIER comes first.');
    else done(controls, `Set the tier to ${wanted}.`, warning);
  };
  controls.set({ prompt: { kind: 'confirm', question: `Set the tier to ${wanted}?`, details, onYes } });
}

export const chooseTier = onProject((controls, data) => {
  const { requested } = data.status.tier;
  const onPick = (index: number) => confirmTier(controls, data, tiers[index] ?? requested);
  const index = tiers.indexOf(requested);
  controls.set({ prompt: { kind: 'choose', question: 'Which tier?', options: tiers, index, onPick } });
});
