import { surfaceNames, tierMeanings } from '../../policy/tier-words.ts';
import type { Tier } from '../../policy/tiers.ts';
import type { View } from '../wire.ts';
import { byId, element, onPress, setText, setUnavailable } from './dom.ts';

function addCard({ tier, surfaces }: View['choices'][number], choose: (tier: Tier) => void) {
  const button = element('button', '', tier);
  const reason = element('p', 'reason');
  reason.id = `barred-${tier}`;
  button.setAttribute('aria-describedby', reason.id);
  onPress(button, () => choose(tier));
  const rows = surfaceNames.map(([key, label]) =>
    element('div', '', element('dt', '', label), element('dd', '', surfaces[key])),
  );
  const meaning = element('p', 'quiet', tierMeanings[tier]);
  byId('tiers').append(element('div', 'tier', button, meaning, element('dl', '', ...rows), reason));
  return { button, reason };
}

/** Buttons and not radios, which would change the tier as the arrow keys passed over them. */
export function tierToggle(choose: (tier: Tier) => void): (view: View) => void {
  const cards = new Map<Tier, ReturnType<typeof addCard>>();
  return view => {
    setText(byId('tier-notices'), view.tierNotices.join('\n'));
    for (const choice of view.choices) {
      const card = cards.get(choice.tier) ?? addCard(choice, choose);
      cards.set(choice.tier, card);
      card.button.setAttribute('aria-pressed', String(choice.tier === view.tier));
      setUnavailable(card.button, choice.barred !== undefined);
      setText(card.reason, choice.barred);
    }
  };
}
