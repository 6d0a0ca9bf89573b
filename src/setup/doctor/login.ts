import { billingLine } from '../../claude/billing.ts';
import { loadConfig } from '../../project/config.ts';
import { dollars } from '../../text/dollars.ts';
import { failed, ok, type Patient, type Result, skipped } from './check.ts';
import { noAgent, usesAgent } from './client.ts';

export async function checkLogin(patient: Patient): Promise<Result> {
  if (!(await usesAgent(patient))) return skipped(noAgent);
  const billing = billingLine(patient.env);
  if (!billing)
    return failed('Claude Code has no login.', 'Run "claude auth login", or set ANTHROPIC_API_KEY.');
  const cap = dollars(loadConfig(patient.root).limits.dailyUsd);
  return ok(`${billing} The daily cap is ${cap}. The login itself was not tried.`);
}
