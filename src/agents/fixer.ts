import { writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { AgentFile } from '../claude/agent-file.ts';
import type { LaunchOptions, Outcome } from '../claude/launch-options.ts';
import { cannotDo } from '../errors.ts';
import type { Finding } from '../pipeline/finding.ts';
import { formatFinding } from '../review/critic/format-verdict.ts';
import { section, sectionRule, standardSections } from '../review/prompt-section.ts';
import type { Rubric } from '../review/rubric.ts';
import { readLeft, requireAccess, runInScratch } from './in-scratch.ts';

export interface Repair {
  readonly text: string;
  readonly metaText?: string;
}

export interface FixerJob extends Repair {
  readonly root: string;
  readonly itemId: number;
  readonly name: string;
  readonly findings: readonly Finding[];
  readonly facts: string;
  readonly rubric: Rubric;
  readonly skill: AgentFile;
}

interface Paths {
  readonly draft: string;
  readonly meta: string;
}

function taskFor(job: FixerJob, paths: Paths): string {
  return [
    `Draft file: ${paths.draft}\nMetadata file: ${paths.meta}`,
    ...standardSections(job.rubric, job.facts),
    job.metaText === undefined ? 'The metadata file does not exist yet.' : section('metadata', job.metaText),
    section('draft', job.text, job.name),
    section('findings', job.findings.map(formatFinding).join('\n')),
    'Repair these findings by editing the two files, whose present text is above.',
  ].join('\n\n');
}

/** Fixed names, since the draft's own could match a deny rule or mean something to the client, as CLAUDE.md does. */
function pathsIn(folder: string, { name }: FixerJob): Paths {
  const extension = extname(name).toLowerCase() === '.mdx' ? '.mdx' : '.md';
  return { draft: join(folder, `draft${extension}`), meta: join(folder, 'draft.meta.yaml') };
}

function prepare(paths: Paths, job: FixerJob): string {
  writeFileSync(paths.draft, job.text);
  if (job.metaText !== undefined) writeFileSync(paths.meta, job.metaText);
  return taskFor(job, paths);
}

function repairIn(paths: Paths, job: FixerJob, refused: readonly string[]): Repair {
  requireAccess('fixer', [paths.draft, paths.meta], refused);
  const text = readLeft(paths.draft, 'The repaired draft');
  if (text === undefined) throw cannotDo('The repaired draft was deleted.');
  const metaText = readLeft(paths.meta, 'The repaired metadata');
  if (metaText !== undefined) return { text, metaText };
  if (job.metaText !== undefined) throw cannotDo('The repaired metadata was deleted.');
  return { text };
}

/** Has the project's fix-draft skill repair a copy of the draft. Which of its changes count is the caller's matter. */
export const runFixer = (job: FixerJob, options: LaunchOptions): Promise<Outcome<Repair>> =>
  runInScratch(
    {
      ...job,
      role: 'fix',
      systemPrompt: `${job.skill.prompt}\n\n${sectionRule}`,
      prepare: folder => prepare(pathsIn(folder, job), job),
      collect: (folder, refused) => repairIn(pathsIn(folder, job), job, refused),
    },
    options,
  );
