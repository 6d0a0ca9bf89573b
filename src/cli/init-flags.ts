import { existsSync } from 'node:fs';
import { badInput } from '../errors.ts';
import { tierFromFlag } from '../project/tier-flag.ts';
import { parseOwners } from '../setup/codeowners.ts';
import { siteNames } from '../setup/detect-site.ts';
import type { SetupChoices } from '../setup/plan-setup.ts';
import { fold } from '../text/fold.ts';
import { shellWord } from '../text/shell-word.ts';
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

/** What each flag of init takes, by its name. */
export const initValues = {
  agent: ['claude', 'none'],
  language: ['en', 'ja'],
  site: [...siteNames, 'none'],
  scope: ['local', 'user'],
} as const;

function flagValue<const Value extends string>(
  flag: string,
  text: string | undefined,
  values: readonly Value[],
) {
  if (text === undefined) return undefined;
  const value = values.find(known => known === fold(text));
  if (!value)
    throw badInput(`${flag} cannot be "${text}". Use ${values.slice(0, -1).join(', ')} or ${values.at(-1)}.`);
  return value;
}

/** `--checks` takes every word after it, so a folder there was meant as the project. */
function checksFrom(given: readonly string[]): string[] {
  const checks = given.filter(check => check.trim());
  const last = checks.at(-1);
  if (last && checks.length > 1 && existsSync(`${last}/`))
    throw badInput(
      `"${last}" is a folder, not a check. Name it first: moai init ${shellWord(last)} --checks ...`,
    );
  return checks;
}

/** What the flags have answered. A bad one is refused. */
export function choicesFrom(flags: InitFlags): SetupChoices {
  const { autonomyTier, checks, codeowners } = flags;
  const owners = typeof codeowners === 'string' ? parseOwners(codeowners) : undefined;
  return {
    tier: autonomyTier === undefined ? undefined : tierFromFlag(autonomyTier),
    agent: flagValue('--agent', flags.agent, initValues.agent),
    language: flagValue('--language', flags.language, initValues.language),
    site: flagValue('--site', flags.site, initValues.site),
    checks: checks === false ? [] : checks && checksFrom(checks),
    scope: flagValue('--scope', flags.scope, initValues.scope),
    owners: codeowners === false ? [] : owners,
  };
}
