import { passagesOf } from '../prose/passages.ts';
import { swapsIn } from '../prose/swaps.ts';
import type { Check } from './fault.ts';

export const replace: Check = ({ draft, rubric }) =>
  passagesOf(draft).flatMap(({ source, placeOf }) =>
    swapsIn(source, rubric.checks.replace).map(swap => ({
      en: `Write "${swap.wanted}" in place of "${swap.found}".`,
      ja: `「${swap.found}」は「${swap.wanted}」と書いてください。`,
      ...placeOf(swap),
    })),
  );
