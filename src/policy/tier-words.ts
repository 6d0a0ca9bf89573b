// How the wizard, the commands and the console speak of the tiers.
import type { Surfaces, Tier } from './tiers.ts';

export const tierMeanings: Record<Tier, string> = {
  'semi-auto': 'You approve each commit, and each draft that passes review.',
  automatic: 'Edits need no approval, and a draft that passes review is published.',
  'fully-autonomous': 'As automatic, and commands in the sandbox need no approval.',
};

export const surfaceNames: readonly [keyof Surfaces, string][] = [
  ['defaultMode', 'defaultMode'],
  ['syncGate', 'Sync gate'],
  ['commitGate', 'Commit gate'],
  ['supervision', 'Subagent supervision'],
];
