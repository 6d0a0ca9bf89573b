import { findRoot } from '../../project/paths.ts';
import { readTier, tierSources } from '../../project/read-tier.ts';
import { tierFromFlag } from '../../project/tier-flag.ts';
import { table } from '../lines.ts';
import { type Flags, report, warn } from '../output.ts';

export async function tier(given: string | undefined, flags: Flags): Promise<void> {
  const wanted = given === undefined ? undefined : tierFromFlag(given);
  if (wanted) {
    const { withProject } = await import('../session.ts');
    const { changeTier } = await import('../../operator/tier.ts');
    warn(await withProject(project => changeTier(project, wanted)));
  }
  const reading = readTier(findRoot(process.cwd()), process.env);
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
