import { select } from '@inquirer/prompts';
import { cannotDo } from '../errors.ts';
import { type Tier, tiers } from '../policy/tiers.ts';
import { grantTier } from '../project/read-tier.ts';
import type { InitChoices } from '../setup/init.ts';

const tierMeanings: Record<Tier, string> = {
  'semi-auto': 'You approve each draft that passes review.',
  automatic: 'A draft that passes review is published without asking.',
  'fully-autonomous': 'As automatic, for work in a sandbox.',
};

async function choose<const Value extends string>(
  message: string,
  choices: readonly { value: Value; name?: string; description?: string }[],
  preset?: Value,
): Promise<Value> {
  try {
    // Results go to stdout, so questions do not.
    return await select({ message, choices, default: preset }, { output: process.stderr });
  } catch (error) {
    if (error instanceof Error && error.name === 'ExitPromptError') {
      throw cannotDo('Cancelled. Nothing was written.');
    }
    throw error;
  }
}

export function askTier(current: Tier): Promise<Tier> {
  const choices = tiers.map(value => ({
    value,
    description: `${tierMeanings[value]} ${grantTier(value, process.env).reason ?? ''}`.trim(),
  }));
  return choose('Autonomy tier', choices, current);
}

export const askAgent = (): Promise<InitChoices['agent']> =>
  choose('Who reviews and repairs drafts?', [
    { value: 'claude', description: 'Your own Claude Code, on your account.' },
    { value: 'none', description: 'Machine checks only, with you as the critic. No model is used.' },
  ]);

export const askLanguage = (): Promise<InitChoices['language']> =>
  choose('Language of the rubrics and findings', [
    { value: 'en', name: 'English' },
    { value: 'ja', name: '日本語' },
  ]);
