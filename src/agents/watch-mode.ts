import type { Gating } from '../claude/gated-command.ts';
import type { HookSetting } from '../gates/hook-setting.ts';
import { readTier } from '../project/read-tier.ts';
import type { Store } from '../store/store.ts';

type Mode = Gating['mode'];

export const modeOf = ({ root, env }: HookSetting): Mode => readTier(root, env).surfaces.defaultMode;

/**
 * Tells when the tier's mode changes, so that no tool call has to read it. "moai tier" commits to the store; an edit
 * by hand is seen at the next heartbeat of a runner or a session. Returns the way to stop.
 */
export function watchMode(store: Store, setting: HookSetting, first: Mode, onChange: (mode: Mode) => void) {
  let mode = first;
  return store.watch(() => {
    const before = mode;
    mode = modeOf(setting);
    // Bypass is given only at a launch, together with the sandbox.
    if (mode === 'bypassPermissions' && first !== mode) mode = 'acceptEdits';
    if (mode !== before) onChange(mode);
  });
}
