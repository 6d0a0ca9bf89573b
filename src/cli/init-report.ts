import { findRoot, paths } from '../project/paths.ts';
import type { TierReading } from '../project/read-tier.ts';
import { contentFolder } from '../setup/detect-site.ts';
import { settledIn } from '../setup/init.ts';
import type { SetupChoices } from '../setup/plan-setup.ts';
import type { PlannedFile } from '../setup/planned-file.ts';

const doneWords = { create: 'created', update: 'updated', keep: 'kept', remove: 'removed' } as const;

export const planLines = (plan: readonly PlannedFile[], done: boolean): string[] =>
  plan.map(({ action, name }) => `  ${(done ? doneWords[action] : action).padEnd(8)} ${name}`);

export const planJson = (plan: readonly PlannedFile[]) =>
  plan.map(({ name, action }) => ({ file: name, action }));

export const dryRunLine = 'Nothing was written. Run it again without --dry-run.';

export function unusedFlags(root: string, given: SetupChoices): string[] {
  const settled = settledIn(root);
  const inPipeline = (['agent', 'site', 'checks'] as const)
    .filter(flag => settled.pipeline && given[flag])
    .map(flag => `--${flag} changes nothing: ${paths.pipeline} is kept. Edit that file.`);
  const language = '--language changes nothing: the rubrics are kept. Remove them first.';
  return given.language && settled.rubrics ? [...inPipeline, language] : inPipeline;
}

/** What a new pipeline.yaml says of the site and the checks. */
export function choiceLines(root: string, plan: readonly PlannedFile[], choices: SetupChoices): string[] {
  const creates = (file: string) => plan.some(({ name, action }) => name === file && action === 'create');
  const { site = 'none', checks = [] } = choices;
  if (!creates(paths.pipeline)) return [];
  const lines = [
    site !== 'none' &&
      `Site: ${site}. Articles are published to ${contentFolder(root, site)}/, so keep drafts elsewhere.`,
    site !== 'none' &&
      !creates('rubrics/blog.md') &&
      `Add "platform: ${site}" under "checks" in your rubrics/blog.md.`,
    site === 'jekyll' &&
      'Jekyll serves every folder: list rubrics and your drafts under "exclude" in _config.yml.',
    checks.length > 0 && `Checks: ${checks.join(', ')}`,
  ];
  return lines.filter(line => line !== false);
}

export const tierLines = ({ tier, source, reason }: TierReading): string[] => [
  `Tier: ${tier}${source === 'environment' ? ' (MOAI_AUTONOMY_TIER overrides the file)' : ''}`,
  ...(reason ? [reason] : []),
];

export function nextLine(root: string): string {
  const where = findRoot(process.cwd()) === root ? '' : `, in ${root}`;
  return `Next${where}: fit rubrics/ to your work, then run "moai submit FILE" and "moai".`;
}
