// A copy of the accepted tier, for readers that cannot wait for the store.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../errors.ts';
import { defaultTier, parseTier, type Tier } from '../policy/tiers.ts';
import { paths } from './paths.ts';

export const acceptedTierFile = `${paths.state}/accepted-tier`;

/** Undefined while nothing has been accepted. A copy that cannot be read allows no raise. */
export function acceptedTier(root: string): Tier | undefined {
  try {
    return parseTier(readFileSync(join(root, acceptedTierFile), 'utf8')) ?? defaultTier;
  } catch (error) {
    return codeOf(error) === 'ENOENT' ? undefined : defaultTier;
  }
}
