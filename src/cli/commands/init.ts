import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { badInput, cannotDo } from '../../errors.ts';
import type { Tier } from '../../policy/tiers.ts';
import { isAgentShell } from '../../project/agent-shell.ts';
import { findRoot, paths } from '../../project/paths.ts';
import { readTier, type TierReading } from '../../project/read-tier.ts';
import { tierFromFlag } from '../../project/tier-flag.ts';
import { applyPlan } from '../../setup/apply-plan.ts';
import { type InitChoices, type PlannedFile, planInit, rubricNames } from '../../setup/init.ts';
import { fold } from '../../text/fold.ts';
import { type Flags, report, warn } from '../output.ts';

export interface InitFlags extends Flags {
  readonly autonomyTier?: string;
  readonly agent?: string;
  readonly language?: string;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
}

const doneWords = { create: 'created', update: 'updated', keep: 'kept', remove: 'removed' } as const;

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

const choicesFrom = ({ autonomyTier, agent, language }: InitFlags): InitChoices => ({
  tier: autonomyTier === undefined ? undefined : tierFromFlag(autonomyTier),
  agent: flagValue('--agent', agent, ['claude', 'none']),
  language: flagValue('--language', language, ['en', 'ja']),
});

/** The choices that would change nothing, because the files that they shape are already there. */
const settledIn = (root: string) => ({
  agent: existsSync(join(root, paths.pipeline)),
  language: rubricNames.every(name => existsSync(join(root, 'rubrics', name))),
});

async function ask(root: string, given: InitChoices): Promise<InitChoices> {
  const questions = () => import('../init-questions.ts');
  const settled = settledIn(root);
  let { tier, agent, language } = given;
  // Only the file's tier is offered as the answer: Enter must not make a passing variable permanent.
  tier ??= await (await questions()).askTier(readTier(root, {}).requested);
  if (!settled.agent) agent ??= await (await questions()).askAgent();
  if (!settled.language) language ??= await (await questions()).askLanguage();
  return { tier, agent, language };
}

function unusedFlags(root: string, { agent, language }: InitChoices): string[] {
  const settled = settledIn(root);
  const notes = [
    agent && settled.agent && `--agent changes nothing: ${paths.pipeline} is kept. Set "agent" there.`,
    language && settled.language && '--language changes nothing: the rubrics are kept. Remove them first.',
  ];
  return notes.filter(note => typeof note === 'string');
}

/** The tier once `chosen` is in the file, which a dry run never writes. */
function tierAfter(root: string, chosen: Tier | undefined): TierReading {
  const { env } = process;
  if (!chosen || env.MOAI_AUTONOMY_TIER?.trim()) return readTier(root, env);
  return { ...readTier(root, { ...env, MOAI_AUTONOMY_TIER: chosen }), source: 'file' };
}

function summary(
  root: string,
  plan: readonly PlannedFile[],
  reading: TierReading,
  dryRun: boolean,
): string[] {
  const where = findRoot(process.cwd()) === root || process.cwd() === root ? '' : `, in ${root}`;
  const next = dryRun
    ? 'Nothing was written. Run it again without --dry-run.'
    : `Next${where}: fit rubrics/ to your work, then run "moai submit FILE" and "moai".`;
  return [
    dryRun ? `What "moai init" would do in ${root}:` : `moai is set up in ${root}:`,
    ...plan.map(({ action, name }) => `  ${(dryRun ? action : doneWords[action]).padEnd(8)} ${name}`),
    '',
    `Tier: ${reading.tier}${reading.source === 'environment' ? ' (MOAI_AUTONOMY_TIER overrides the file)' : ''}`,
    ...(reading.reason ? [reading.reason] : []),
    next,
  ];
}

async function logTierIn(root: string, tier: Tier): Promise<void> {
  const { logTier } = await import('../../operator/tier.ts');
  const { withProject } = await import('../session.ts');
  await withProject(project => logTier(project, tier), root);
}

export async function init(dir: string | undefined, flags: InitFlags): Promise<void> {
  const given = choicesFrom(flags);
  // Like every command, it means the project when it is run in one of its subfolders.
  const root = dir === undefined ? (findRoot(process.cwd()) ?? process.cwd()) : resolve(dir);
  // A second run can set the tier, which no agent may do.
  if (isAgentShell(process.env) && !flags.dryRun && existsSync(join(root, paths.pipeline))) {
    throw cannotDo(
      `${root} is already set up, and only a person changes that. Run "moai init" in your own terminal.`,
    );
  }
  const notes = unusedFlags(root, given);
  const asking = process.stdin.isTTY && process.stderr.isTTY && !flags.yes && !flags.json;
  const choices = asking ? await ask(root, given) : given;

  const plan = planInit(root, choices);
  const dryRun = flags.dryRun ?? false;
  if (!dryRun) applyPlan(plan);
  const changesTier = plan.some(({ name, action }) => name === paths.workflow && action === 'update');
  if (!dryRun && changesTier && choices.tier) await logTierIn(root, choices.tier);

  const reading = tierAfter(root, choices.tier);
  warn(...notes, reading.warning);
  const files = plan.map(({ name, action }) => ({ file: name, action }));
  report(flags, { root, dryRun, files, ...reading }, () => summary(root, plan, reading, dryRun));
}
