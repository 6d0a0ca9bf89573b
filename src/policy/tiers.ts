import { fold } from '../text/fold.ts';

/** From the most approvals to the fewest. */
export const tiers = ['semi-auto', 'automatic', 'fully-autonomous'] as const;

export type Tier = (typeof tiers)[number];

export const defaultTier: Tier = 'semi-auto';

/** All that a tier changes. */
export interface Surfaces {
  readonly defaultMode: 'default' | 'acceptEdits' | 'bypassPermissions';
  readonly syncGate: 'block' | 'advisory';
  /** Publishing is a draft's commit: with the gate on, a person approves each one. */
  readonly commitGate: 'on' | 'off';
  readonly supervision: 'block' | 'dormant';
}

export const surfaces: Readonly<Record<Tier, Surfaces>> = {
  'semi-auto': { defaultMode: 'default', syncGate: 'block', commitGate: 'on', supervision: 'block' },
  automatic: { defaultMode: 'acceptEdits', syncGate: 'advisory', commitGate: 'off', supervision: 'block' },
  'fully-autonomous': {
    defaultMode: 'bypassPermissions',
    syncGate: 'advisory',
    commitGate: 'off',
    supervision: 'dormant',
  },
};

export const parseTier = (text: string): Tier | undefined => tiers.find(tier => tier === fold(text));
