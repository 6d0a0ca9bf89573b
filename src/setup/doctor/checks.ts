import { messageOf } from '../../errors.ts';
import { checkAccepted } from './accepted.ts';
import { failed, NotChecked, type Patient, type Result, skipped } from './check.ts';
import { checkClient } from './client.ts';
import { checkConfiguration } from './configuration.ts';
import { checkCredentials } from './credentials.ts';
import { checkCritic } from './critic.ts';
import { checkConstitution, checkDenial, checkHooks } from './gates.ts';
import { checkKillSwitch } from './kill-switch.ts';
import { checkLogin } from './login.ts';
import { checkPath } from './other-moai.ts';
import { checkRules } from './rules.ts';
import { checkSandbox } from './sandbox.ts';
import { checkSettings } from './settings.ts';
import { checkStore } from './store.ts';
import { checkTier } from './tier.ts';

interface Check {
  readonly name: string;
  readonly run: (patient: Patient) => Result | Promise<Result>;
  /** For a failure that brings no fix of its own. */
  readonly fix: string;
}

export type Finding = Result & { readonly name: string };

const mendHooks = 'Run "moai init" to set the hooks up again.';
const mendFile = 'Correct the file that is named.';
const mendStore = 'Stop the runner, then mend the store as the message says.';
const mendClient = 'Run "claude update", or "npm install -g @anthropic-ai/claude-code".';

export const checks: readonly Check[] = [
  { name: 'configuration', run: checkConfiguration, fix: mendFile },
  { name: 'claude', run: checkClient, fix: mendClient },
  { name: 'login', run: checkLogin, fix: mendFile },
  { name: 'credentials', run: checkCredentials, fix: 'Set it where the runner is started.' },
  { name: 'settings', run: checkSettings, fix: mendFile },
  { name: 'rules', run: checkRules, fix: mendFile },
  { name: 'tier', run: checkTier, fix: mendFile },
  { name: 'hooks', run: checkHooks, fix: mendHooks },
  { name: 'denied command', run: checkDenial, fix: mendHooks },
  { name: 'constitution', run: checkConstitution, fix: mendHooks },
  { name: 'critic', run: checkCritic, fix: mendClient },
  { name: 'accepted files', run: checkAccepted, fix: mendFile },
  { name: 'store', run: checkStore, fix: mendStore },
  { name: 'kill switch', run: checkKillSwitch, fix: 'Check the permissions of .moai/state/.' },
  { name: 'moai on PATH', run: checkPath, fix: 'Check the folders on PATH.' },
  { name: 'sandbox', run: checkSandbox, fix: 'Run "moai sandbox verify".' },
];

/** A check that breaks has failed. It never stops the others. */
export async function runCheck({ name, run, fix }: Check, patient: Patient): Promise<Finding> {
  const result = await (async () => run(patient))().catch(error =>
    error instanceof NotChecked ? skipped(error.message) : failed(messageOf(error)),
  );
  return { name, ...result, fix: result.fix ?? (result.status === 'failed' ? fix : undefined) };
}
