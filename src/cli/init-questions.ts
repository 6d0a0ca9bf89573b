import { repositoryOf } from '../claude/settings-places.ts';
import { messageOf } from '../errors.ts';
import { surfaceNames, tierMeanings } from '../policy/tier-words.ts';
import { surfaces, type Tier, tiers } from '../policy/tiers.ts';
import { grantTier } from '../project/read-tier.ts';
import { codeownersFile, parseOwners } from '../setup/codeowners.ts';
import { detectChecks } from '../setup/detect-checks.ts';
import { contentFolder, detectSite, siteNames } from '../setup/detect-site.ts';
import { settledIn } from '../setup/init.ts';
import { readInstalled } from '../setup/installed.ts';
import { lastingTier } from '../setup/lasting-tier.ts';
import type { SetupChoices } from '../setup/plan-setup.ts';
import { wrap } from '../text/wrap.ts';
import { table } from './lines.ts';
import { warn } from './output.ts';
import { agree, choose, fillIn } from './prompts.ts';

function askTier(root: string): Promise<Tier> {
  const rows = surfaceNames.map(([surface, name]) => [name, ...tiers.map(tier => surfaces[tier][surface])]);
  warn(...table([['', ...tiers], ...rows]), 'The deny and ask rules are the same at every tier.', '');
  const choices = tiers.map(value => ({
    value,
    description: wrap(
      `${tierMeanings[value]} ${grantTier(value, process.env, root).reason ?? ''}`.trim(),
      process.stderr.columns || 80,
    ).join('\n'),
  }));
  // The preset is never the variable's tier, nor a raise in the file that nobody has accepted.
  const { tier, requested } = lastingTier(root, process.env);
  return choose(
    'Autonomy tier',
    choices,
    grantTier(requested, process.env, root).tier === tier ? requested : tier,
  );
}

const askAgent = () =>
  choose('Who reviews and repairs drafts?', [
    { value: 'claude', description: 'Your own Claude Code, on your account.' },
    { value: 'none', description: 'Machine checks only, with you as the critic. No model is used.' },
  ]);

const askLanguage = () =>
  choose('Language of the rubrics and findings', [
    { value: 'en', name: 'English' },
    { value: 'ja', name: '日本語' },
  ]);

function askSite(root: string) {
  const detected = detectSite(root);
  const sites = siteNames.map(value => ({
    value,
    name: value === detected ? `${value} (found here)` : value,
    description: `Articles are checked by its rules, and published to ${contentFolder(root, value)}/.`,
  }));
  const none = { value: 'none', description: 'Articles are published to published/blog/.' } as const;
  return choose<typeof detected>('Which site are the articles for?', [none, ...sites], detected);
}

async function askChecks(root: string): Promise<string[]> {
  const checks = detectChecks(root);
  return checks.length > 0 && (await agree(`Check commits with ${checks.join(', ')}?`, true)) ? checks : [];
}

const askScope = () =>
  choose("Where does the tier's defaultMode apply?", [
    { value: 'local', name: 'this project', description: 'It goes in .claude/settings.local.json.' },
    {
      value: 'user',
      name: 'all my projects',
      description: 'It goes in your user-level settings, where no gates are.',
    },
  ]);

async function askOwners(root: string): Promise<string[]> {
  const ownersIn = (text: string) => (text.trim() ? parseOwners(text) : []);
  const validate = (text: string) => {
    try {
      ownersIn(text);
      return true;
    } catch (error) {
      return messageOf(error);
    }
  };
  return ownersIn(
    await fillIn(
      `Who owns the constitution in ${codeownersFile(root)}? (@name, or Enter for nobody)`,
      validate,
    ),
  );
}

/** Asks whatever no flag has answered and can still make a difference. */
export async function askChoices(root: string, given: SetupChoices): Promise<SetupChoices> {
  const settled = settledIn(root);
  const isFirst = !readInstalled(root);
  let { tier, agent, language, site, checks, scope, owners } = given;
  tier ??= await askTier(root);
  if (!settled.pipeline) agent ??= await askAgent();
  if (!settled.rubrics) language ??= await askLanguage();
  if (!settled.pipeline) site ??= await askSite(root);
  if (!settled.pipeline) checks ??= await askChecks(root);
  if (isFirst) scope ??= await askScope();
  if (isFirst && repositoryOf(root)) owners ??= await askOwners(root);
  return { tier, agent, language, site, checks, scope, owners };
}
