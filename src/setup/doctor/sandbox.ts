import { commitObstacle } from '../../agents/sandbox-note.ts';
import { homeOf } from '../../claude/settings-file.ts';
import { autonomyObstacle } from '../../project/proof.ts';
import { readTier } from '../../project/read-tier.ts';
import { patternObstacle, sandboxObstacle } from '../../workspace/sandbox-support.ts';
import { failed, ok, type Patient, type Result, skipped, warning } from './check.ts';
import { noAgent, usesAgent } from './client.ts';

/** True of every project, whatever the checks find. */
export const unprotected = [
  'Without the sandbox (a plain "claude", or a machine that has none), only the guard keeps agents from changing the constitution, approving, raising the tier or lifting the kill switch.',
  'The guard reads commands and cannot see inside a script, so tampering with the constitution is then detected, not prevented.',
  'Review and approval cover only work that goes through moai.',
];

export async function checkSandbox(patient: Patient): Promise<Result> {
  if (!(await usesAgent(patient))) return skipped(noAgent);
  const { root, env } = patient;
  const missing = sandboxObstacle(env);
  const pattern = !missing && patternObstacle([root, homeOf(env)]);
  if (pattern) return failed(`No check or agent with a shell can run: ${pattern.cause}.`, pattern.fix);
  const obstacle = missing ?? autonomyObstacle(root, env);
  const noCommits = commitObstacle(root);
  if (!obstacle && noCommits)
    return warning(`Proven, but ${noCommits}`, 'Commit yourself, or set moai up there.');
  if (!obstacle) return ok('Proven on this machine.');
  const lead = missing ? 'There is none' : 'Agents get it, but fully-autonomous is not available';
  const report = readTier(root, env).requested === 'fully-autonomous' ? failed : warning;
  return report(`${lead}: ${obstacle.cause}.`, obstacle.fix);
}
