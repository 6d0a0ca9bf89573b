import { readTier } from '../../project/read-tier.ts';
import { readInstalled } from '../installed.ts';
import { lastingTier } from '../lasting-tier.ts';
import { fileMode, modeFiles, modeIn } from '../render-settings.ts';
import { failed, given, ok, type Patient, type Result, warning } from './check.ts';
import { isGated } from './gated.ts';

const cautiousModes: readonly unknown[] = ['default', 'manual', 'plan', 'dontAsk'];

async function drift({ root, env }: Patient): Promise<Result | undefined> {
  const { tier } = lastingTier(root, env);
  const name = await given('settings', () =>
    modeFiles(root, env).find(file => modeIn(root, file) !== undefined),
  );
  const mode = name && modeIn(root, name);
  const wanted = fileMode(tier);
  if (mode === wanted) return undefined;
  const found = name ? `${name} says ${JSON.stringify(mode)}` : 'no settings file sets one';
  const detail = `At ${tier} the defaultMode is "${wanted}", but ${found}.`;
  const fix = `Run "moai tier ${tier}".`;
  const isOwnChoice = name && mode !== readInstalled(root)?.settings[name]?.mode?.wrote;
  return isOwnChoice && cautiousModes.includes(mode) ? warning(detail, fix) : failed(detail, fix);
}

export async function checkTier(patient: Patient): Promise<Result> {
  const { tier, source, reason, warning: fault } = readTier(patient.root, patient.env);
  if (fault) return failed(fault, 'Correct that value.');
  const drifted = (await isGated(patient)) && (await drift(patient));
  if (drifted) return drifted;
  if (reason) return warning(reason, `Put that right, or choose the tier in force: "moai tier ${tier}".`);
  return ok(
    source === 'environment'
      ? `${tier}, from MOAI_AUTONOMY_TIER.`
      : `${tier}, with no drift in the settings.`,
  );
}
