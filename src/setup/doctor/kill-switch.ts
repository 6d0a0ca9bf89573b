import { killSwitch } from '../../project/kill-switch.ts';
import { failed, ok, type Patient, type Result } from './check.ts';

export function checkKillSwitch({ root, env }: Patient): Result {
  const killed = killSwitch(root, env);
  return killed ? failed(killed.reason, 'Run "moai resume" when work may go on.') : ok('Off.');
}
