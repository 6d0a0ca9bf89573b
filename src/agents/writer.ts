import { join } from 'node:path';
import type { AgentFile } from '../claude/agent-file.ts';
import type { LaunchOptions, Outcome } from '../claude/launch-options.ts';
import { cannotDo } from '../errors.ts';
import type { Bundle } from '../pipeline/bundle.ts';
import { platforms } from '../review/checks/platforms.ts';
import { isBlank, parseDraft } from '../review/draft.ts';
import { section, sectionRule, standardSections } from '../review/prompt-section.ts';
import type { Rubric } from '../review/rubric.ts';
import { readLeft, requireAccess, runInScratch } from './in-scratch.ts';

export interface WriterJob {
  readonly root: string;
  readonly itemId: number;
  readonly topic: string;
  readonly today: string;
  readonly facts: string;
  readonly rubric: Rubric;
  /** The rubric's machine checks, as its file states them. */
  readonly checks: string;
  readonly skill: AgentFile;
  readonly published: readonly string[];
}

export type Written = Pick<Bundle, 'draft' | 'meta'>;

const filesIn = (folder: string) => [join(folder, 'draft.md'), join(folder, 'draft.meta.yaml')] as const;

function siteRules({ checks }: Rubric): string[] {
  if (!checks.platform) return [];
  const { site, fields, draftFlag } = platforms[checks.platform];
  const rules = Object.entries(fields).map(
    ([name, rule]) => `${name}${rule.holds(undefined) ? ' (optional)' : ''}: ${rule.en}`,
  );
  const flag = `Never set ${draftFlag.field} to ${draftFlag.value}.`;
  return [section('front-matter-rules', [...rules, flag].join('\n'), site)];
}

function taskFor(job: WriterJob, folder: string): string {
  const [draft, meta] = filesIn(folder);
  return [
    `New draft file: ${draft}\nNew metadata file: ${meta}\nToday is ${job.today}.`,
    ...standardSections(job.rubric, job.facts),
    ...(job.checks.trim() ? [section('machine-checks', job.checks)] : []),
    ...siteRules(job.rubric),
    ...(job.published.length > 0 ? [section('published-titles', job.published.join('\n'))] : []),
    section('topic', job.topic),
    'Write one new draft on this topic, and its metadata, into the two files. moai takes them from there.',
  ].join('\n\n');
}

/** On these sites, a draft with an id replaces the article that has it. */
const updatedById: readonly unknown[] = ['qiita', 'devto'];

function writtenIn(folder: string, { rubric }: WriterJob, refused: readonly string[]): Written {
  const files = filesIn(folder);
  requireAccess('writer', files, refused);
  const text = readLeft(files[0], "The writer's draft");
  if (!text?.trim()) throw cannotDo('The writer wrote no draft.');
  const metaText = readLeft(files[1], "The writer's metadata");
  const written = { draft: Buffer.from(text), meta: metaText ? Buffer.from(metaText) : undefined };
  const { bodyStart, front } = parseDraft({ ...written, name: 'draft.md' }, "The writer's draft.md");
  const body = text.slice(bodyStart).trim();
  if (body === '' || /^API Error\b.*$/.test(body)) throw cannotDo('The writer wrote a draft with no body.');
  if (updatedById.includes(rubric.checks.platform) && !isBlank(front.id))
    throw cannotDo('The writer gave its draft an id, with which it would replace another article.');
  return written;
}

/** Has a content type's skill write a draft. Only the two files leave its context. */
export const runWriter = (job: WriterJob, options: LaunchOptions): Promise<Outcome<Written>> =>
  runInScratch(
    {
      ...job,
      role: 'write',
      systemPrompt: `${job.skill.prompt}\n\n${sectionRule}`,
      prepare: folder => taskFor(job, folder),
      collect: (folder, refused) => writtenIn(folder, job, refused),
    },
    options,
  );
