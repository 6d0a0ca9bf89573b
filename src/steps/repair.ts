import { runFixer } from '../agents/fixer.ts';
import { currentVersion } from '../pipeline/item.ts';
import { paths } from '../project/paths.ts';
import { riskyAdditions } from '../review/repair/risky-additions.ts';
import { keepInScope } from '../review/repair-scope.ts';
import { acceptedSkill } from './constitution/accepted-skill.ts';
import type { Job } from './job.ts';
import { subjectOf } from './judging/subject.ts';
import { requireUnkilled } from './obey-kill.ts';
import { launchFor } from './paid-launch.ts';
import { reworked } from './rework.ts';

const allText = ({ draft, meta }: { draft: Buffer; meta?: Buffer }) => `${draft}\n${meta ?? ''}`;

export async function repair(job: Job): Promise<unknown> {
  const { project, config, item } = job;
  if (config.agent === 'none') return job.record([{ type: 'voided', why: 'There is no longer a fixer.' }]);
  const { root } = project;
  const { facts, rubric } = job.judge;
  const { findings } = item;
  const { bundle, draft } = await subjectOf(job);

  const skill = acceptedSkill(job, paths.fixSkill);

  const task = { root, itemId: item.id, name: bundle.name, text: draft.text, metaText: draft.metaText };
  const { value, costUsd } = await launchFor(job, { role: 'fixer', bytes: bundle.draft.length }, options =>
    runFixer({ ...task, findings, facts, rubric, skill }, options),
  );

  // A fixer whose calls the kill switch denied would look like one that chose to change nothing.
  requireUnkilled(project);
  const kept = keepInScope(bundle, value, findings);
  const repaired = { type: 'repaired', dropped: kept.dropped, actor: 'fixer', costUsd } as const;
  const { version, writes } = reworked(root, item, bundle, kept, 'repair');
  if (version.content === currentVersion(item).content) return job.record([{ ...repaired, additions: [] }]);
  const additions = riskyAdditions(allText(bundle), allText(kept), facts);
  return job.record([{ ...repaired, version, additions }], { writes });
}
