import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AgentFile } from '../claude/agent-file.ts';
import type { LaunchOptions, Outcome } from '../claude/launch-options.ts';
import type { Finding } from '../pipeline/finding.ts';
import { joinSpec, type SpecFiles } from '../pipeline/spec-files.ts';
import { formatFinding } from '../review/critic/format-verdict.ts';
import { section, standardSections } from '../review/prompt-section.ts';
import type { Rubric } from '../review/rubric.ts';
import { runInScratch } from './in-scratch.ts';

export interface PlannerJob<T> {
  readonly root: string;
  readonly itemId: number;
  readonly skill: AgentFile;
  readonly rubric: Rubric;
  /** The request and what else it should know, as sections of the message. */
  readonly background: readonly string[];
  /** The plan that a person sent back, and why. */
  readonly rejected?: { readonly files: SpecFiles; readonly findings: readonly Finding[] };
  /** Reads what it wrote, and throws if that is no SPEC. */
  readonly collect: (folder: string) => T;
}

function taskFor({ rubric, background, rejected }: PlannerJob<unknown>, folder: string): string {
  const work = rejected
    ? [
        section('present-spec', joinSpec(rejected.files)),
        section('rejection', rejected.findings.map(formatFinding).join('\n')),
        'A person rejected this SPEC, whose files are in the folder. Edit them to meet the note. Keep the id.',
      ]
    : ['Write spec.md, plan.md and acceptance.md for this request, in the folder.'];
  return [`SPEC folder: ${folder}`, ...standardSections(rubric, ''), ...background, ...work].join('\n\n');
}

function prepare(folder: string, job: PlannerJob<unknown>): string {
  for (const [name, text] of Object.entries(job.rejected?.files ?? {})) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return taskFor(job, folder);
}

/** Has the plan-spec skill write a SPEC. */
export const runPlanner = <T>(job: PlannerJob<T>, options: LaunchOptions): Promise<Outcome<T>> =>
  runInScratch(
    { ...job, role: 'plan', systemPrompt: job.skill.prompt, prepare: folder => prepare(folder, job) },
    options,
  );
