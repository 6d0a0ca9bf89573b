import { badInput } from '../errors.ts';
import { tierFromFlag } from '../project/tier-flag.ts';
import { parseOwners } from '../setup/codeowners.ts';
import { siteNames } from '../setup/notice-site.ts';
import type { SetupChoices } from '../setup/plan-setup.ts';
import { fold } from '../text/fold.ts';
import type { Flags } from './output.ts';

export interface ConfirmFlags extends Flags {
  readonly yes?: boolean;
  readonly dryRun?: boolean;
}

export interface InitFlags extends ConfirmFlags {
  readonly autonomyTier?: string;
  readonly agent?: string;
  readonly language?: string;
  readonly site?: string;
  readonly checks?: readonly string[] | false;
  readonly scope?: string;
  readonly codeowners?: string | false;
}

export const mayAsk = ({ yes, json }: ConfirmFlags): boolean =>
  Boolean(process.stdin.isTTY && process.stderr.isTTY) && !yes && !json;

function flagValue<const Value extends string>(
  flag: string,
  text: string | undefined,
  values: readonly Value[],
) {
  if (text === undefined) return undefined;
  const value = values.find(known => known === fold(text));
  if (!value) throw badInput(`${flag} cannot be "${text}". Use ${values.join(' or ')}.`);
  return value;
}

/** What the flags have answered. A bad one is refused. */
export function choicesFrom(flags: InitFlags): SetupChoices {
  const { autonomyTier, checks, codeowners } = flags;
  const owners = typeof codeowners === 'string' ? parseOwners(codeowners) : undefined;
  return {
    tier: autonomyTier === undefined ? undefined : tierFromFlag(autonomyTier),
    agent: flagValue('--agent', flags.agent, ['claude', 'none']),
    language: flagValue('--language', flags.language, ['en', 'ja']),
    site: flagValue('--site', flags.site, [...siteNames, 'none']),
    checks: checks === false ? [] : checks?.filter(check => check.trim()),
    scope: flagValue('--scope', flags.scope, ['local', 'user']),
    owners: codeowners === false ? [] : owners,
  };
}
