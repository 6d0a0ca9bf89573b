// A copy of the accepted tier, for readers that cannot wait for the store.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../errors.ts';
import { defaultTier, parseTier, type Tier } from '../policy/tiers.ts';
import { paths } from './paths.ts';

export const acceptedTierFile = `${paths.state}/accepted-tier`;

export interface AcceptedTier {
  readonly tier: Tier;
  /** With a shared store: what this checkout's own file said when it last agreed with it. */
  readonly base?: Tier;
}

/** Undefined while nothing has been accepted. A copy that cannot be read allows no raise. */
export function acceptedTier(root: string): AcceptedTier | undefined {
  try {
    const [tier = '', base = ''] = readFileSync(join(root, acceptedTierFile), 'utf8').split('\n');
    return { tier: parseTier(tier) ?? defaultTier, base: parseTier(base) };
  } catch (error) {
    return codeOf(error) === 'ENOENT' ? undefined : { tier: defaultTier };
  }
}
