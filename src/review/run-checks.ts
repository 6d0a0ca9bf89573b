import type { Finding } from '../pipeline/finding.ts';
import { ban } from './checks/ban.ts';
import { commands } from './checks/commands.ts';
import { type Check, type CheckInput, type Fault, toFinding } from './checks/fault.ts';
import { garbled } from './checks/garbled.ts';
import { images } from './checks/images.ts';
import { length } from './checks/length.ts';
import { placeholders } from './checks/placeholders.ts';
import { platform } from './checks/platform.ts';
import { post } from './checks/post.ts';
import { replace } from './checks/replace.ts';
import { required } from './checks/require.ts';
import { secrets, withoutSecrets } from './checks/secrets.ts';
import { specChecks } from './checks/spec.ts';

/** A finding's `item` is its check's key here. */
const checks: Record<string, Check> = {
  require: required,
  ban,
  replace,
  length,
  platform,
  secrets,
  placeholders,
  garbled,
  images,
  post,
  commands,
};

/** A plan may speak of placeholders and images that are yet to be made, and goes to no site. */
const planChecks = { require: required, ban, replace, length, secrets, garbled, commands };

const shownPerCheck = 100;

/** Each fault once, in the draft's order. Past the limit the rest are counted, never dropped in silence. */
function listed(faults: readonly Fault[]): Fault[] {
  const distinct = new Map(faults.map(fault => [`${fault.line} ${fault.field} ${fault.en}`, fault]));
  const sorted = [...distinct.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const more = sorted.length - shownPerCheck;
  if (more <= 0) return sorted;
  const rest = {
    en: `This check has ${more} more findings. Fix these, then check again.`,
    ja: `このチェックの指摘はあと${more}件あります。上の指摘を直してから、もう一度確認してください。`,
  };
  return [...sorted.slice(0, shownPerCheck), rest];
}

/** Every machine check that needs only the draft. A check that cannot be run throws, and so never passes. */
export async function runChecks(input: CheckInput, specId?: string): Promise<Finding[]> {
  const findings: Finding[] = [];
  const chosen = specId ? { ...specChecks(specId), ...planChecks } : checks;
  for (const [item, check] of Object.entries(chosen)) {
    const faults = listed(await check(input));
    findings.push(...faults.map(fault => toFinding(item, input.rubric.language, fault)));
  }
  return withoutSecrets(findings, input.draft);
}
