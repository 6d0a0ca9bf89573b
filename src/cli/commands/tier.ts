import { type Tier, tiers } from '../../policy/tiers.ts';
import { acceptedTier } from '../../project/accepted-tier.ts';
import { isAgentShell } from '../../project/agent-shell.ts';
import { findRoot } from '../../project/paths.ts';
import { readTier, tierSources } from '../../project/read-tier.ts';
import { tierFromFlag } from '../../project/tier-flag.ts';
import { lastingTier } from '../../setup/lasting-tier.ts';
import { table } from '../lines.ts';
import { type Flags, report, warn } from '../output.ts';

/** A lower tier in the file counts at once, but with no runner nothing has yet made the settings follow. */
function loweredByHand(root: string | undefined): Tier | undefined {
  const accepted = root && !isAgentShell(process.env) && acceptedTier(root);
  // With a shared store, a lower tier in the file may only mean that this checkout is behind.
  if (!accepted || accepted.base) return undefined;
  const { requested, source, warning } = lastingTier(root, process.env);
  const isLower = source === 'file' && !warning && tiers.indexOf(requested) < tiers.indexOf(accepted.tier);
  return isLower ? requested : undefined;
}

export async function tier(given: string | undefined, flags: Flags): Promise<void> {
  const wanted = given === undefined ? undefined : tierFromFlag(given);
  const root = findRoot(process.cwd());
  const chosen = wanted ?? loweredByHand(root);
  if (chosen) {
    const { withProject } = await import('../session.ts');
    const { changeTier } = await import('../../operator/tier.ts');
    warn(await withProject(project => changeTier(project, chosen)));
  }
  const reading = readTier(root, process.env);
  const { defaultMode, syncGate, commitGate, supervision } = reading.surfaces;
  warn(reading.warning);
  if (wanted && reading.requested !== wanted)
    warn(`The file now says ${wanted}, but MOAI_AUTONOMY_TIER comes first.`);
  report(flags, reading, () => [
    `${reading.tier} (${reading.requested === reading.tier ? '' : `${reading.requested} `}from ${tierSources[reading.source]})`,
    reading.reason,
    ...table([
      ['  defaultMode', defaultMode],
      ['  sync gate', syncGate],
      [
        '  commit gate',
        `${commitGate}: ${commitGate === 'on' ? 'a PASS waits for your approval' : 'a PASS is published'}`,
      ],
      ['  supervision', supervision],
    ]),
  ]);
}
