import { badInput } from '../errors.ts';
import { parseTier, type Tier, tiers } from '../policy/tiers.ts';

/** A tier that a person typed. Unlike a bad variable or file value, a bad one is refused. */
export function tierFromFlag(text: string): Tier {
  const tier = parseTier(text);
  if (!tier) throw badInput(`"${text}" is not an autonomy tier. Use one of ${tiers.join(', ')}.`);
  return tier;
}
