import { resolve } from 'node:path';
import { anchored, permissionRules } from '../../claude/deny-rules.ts';
import { readSettingsFile } from '../../claude/settings-file.ts';
import { teamSettings } from '../../claude/settings-places.ts';
import { gateTargets, sharedRules } from '../settings-targets.ts';
import { failed, given, ok, type Patient, type Result, warning } from './check.ts';
import { requireGated } from './gated.ts';

const rulesShown = 4;

function lacks(name: string, has: readonly string[], wanted: readonly string[]): string[] {
  const missing = wanted.filter(rule => !has.includes(rule));
  const more = missing.length > rulesShown ? ` and ${missing.length - rulesShown} more` : '';
  return missing.length > 0 ? [`${name} lacks ${missing.slice(0, rulesShown).join(', ')}${more}.`] : [];
}

export async function checkRules(patient: Patient): Promise<Result> {
  const { root, env } = patient;
  await requireGated(patient);
  const spelled = (list: string, rule: string) => `${list} ${anchored(rule, root)}`;
  const rulesIn = (name: string) => {
    const settings = readSettingsFile(resolve(root, name));
    const rules = (['deny', 'ask'] as const).flatMap(list =>
      permissionRules(settings, list, name).map(rule => spelled(list, rule)),
    );
    return { name, rules };
  };
  const { team, personal } = await given('settings', () => ({
    team: rulesIn(teamSettings),
    personal: [...gateTargets(root, env).keys()].map(rulesIn),
  }));

  const own = sharedRules.map(({ list, rule }) => spelled(list, rule));
  const lost = [team, ...personal].flatMap(({ name, rules }) => lacks(name, rules, own));
  if (lost.length > 0)
    return failed(`The lists disagree. ${lost.join(' ')}`, 'Run "moai init" to put them back.');
  const unmirrored = personal.flatMap(({ name, rules }) => lacks(name, rules, team.rules));
  if (unmirrored.length === 0) return ok("The team's and your own deny and ask lists agree.");
  return warning(
    `The lists disagree. ${unmirrored.join(' ')}`,
    `Copy the team's rules there: a session that starts in a subfolder does not load ${teamSettings}.`,
  );
}
