import { readTier } from '../../project/read-tier.ts';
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
  const { available, proven, reason = '' } = patient.sandbox();
  if (proven) return ok('Proven on this machine.');
  const detail = `${available ? 'Installed, but not proven' : 'There is none'}: ${reason}`;
  const fix = available ? 'Run "moai sandbox verify".' : 'Put that right, then run "moai sandbox verify".';
  const isNeeded = readTier(patient.root, patient.env).requested === 'fully-autonomous';
  return isNeeded ? failed(detail, fix) : warning(detail, fix);
}
