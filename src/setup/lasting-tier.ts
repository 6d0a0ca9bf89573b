import { readTier, type TierReading } from '../project/read-tier.ts';

/** The tier without MOAI_AUTONOMY_TIER. That variable ends with its shell, so no file may be made to follow it. */
export const lastingTier = (root: string | undefined, env: NodeJS.ProcessEnv): TierReading =>
  readTier(root, { ...env, MOAI_AUTONOMY_TIER: undefined });
