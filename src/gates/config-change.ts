import { block, type HookAnswer, type HookPayload, noObjection } from '../claude/hook-wire.ts';

/** Settings that change under a running session could take its hooks and deny rules away. */
export function configChange(payload: HookPayload): HookAnswer {
  if (payload.source === 'skills' || payload.source === 'policy_settings') return noObjection;
  return block(
    'moai keeps the settings that this session began with. Start claude again to use the new ones.',
  );
}
