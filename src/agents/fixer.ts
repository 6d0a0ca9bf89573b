import { lstatSync, realpathSync, writeFileSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import type { AgentFile } from '../claude/agent-file.ts';
import { launchClaude } from '../claude/launch.ts';
import type { LaunchOptions, Outcome } from '../claude/launch-options.ts';
import type { Run } from '../claude/supervise.ts';
import { cannotDo, messageOf } from '../errors.ts';
import { draftLimit } from '../pipeline/bundle.ts';
import type { Finding } from '../pipeline/finding.ts';
import { formatFinding } from '../review/format-verdict.ts';
import { section, sectionRule, standardSections } from '../review/prompt-section.ts';
import type { Rubric } from '../review/rubric.ts';
import { decode } from '../text/decode.ts';
import { readRequired } from '../text/read-file.ts';
import { withWorkFolder } from './work-folder.ts';
import { writingRights } from './writing-rights.ts';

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

function readBack(path: string, label: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) throw cannotDo(`${label} was deleted.`);
  if (!stats.isFile()) throw cannotDo(`${label} is no longer a plain file.`);
  if (stats.size > draftLimit.bytes) throw cannotDo(`${label} is over the limit of ${draftLimit.name}.`);
  return decode(readRequired(path, { label }), label);
}

function repairIn(paths: Paths, job: FixerJob, { transcript }: Run): Repair {
  // Otherwise a fixer that was locked out would look like one that chose to change nothing, and use up a repair.
  const refused = transcript.result?.permission_denials?.map(({ tool_input }) =>
    resolve(job.root, String(tool_input.file_path)),
  );
  if (refused?.includes(paths.draft) || refused?.includes(paths.meta)) {
    throw cannotDo(
      "Claude Code's settings keep the fixer from its own files. Narrow the deny rule that covers .moai/work/.",
    );
  }
  const text = readBack(paths.draft, 'The repaired draft');
  if (job.metaText === undefined && !lstatSync(paths.meta, { throwIfNoEntry: false })) return { text };
  return { text, metaText: readBack(paths.meta, 'The repaired metadata') };
}

async function fixIn(folder: string, job: FixerJob, options: LaunchOptions): Promise<Outcome<Repair>> {
  // Fixed names, since the draft's own could match a deny rule or mean something to the client, as CLAUDE.md does.
  const extension = extname(job.name).toLowerCase() === '.mdx' ? '.mdx' : '.md';
  const paths = { draft: join(folder, `draft${extension}`), meta: join(folder, 'draft.meta.yaml') };
  writeFileSync(paths.draft, job.text);
  if (job.metaText !== undefined) writeFileSync(paths.meta, job.metaText);
  const run = await launchClaude(
    {
      ...writingRights(realpathSync(job.root), folder, options.env),
      systemPrompt: `${job.skill.prompt}\n\n${sectionRule}`,
      message: [{ type: 'text', text: taskFor(job, paths) }],
    },
    options,
  );
  const { costUsd, failure } = run;
  if (failure) return { ok: false, failure, costUsd };
  try {
    return { ok: true, value: repairIn(paths, job, run), costUsd };
  } catch (error) {
    return { ok: false, failure: { kind: 'error', message: messageOf(error) }, costUsd };
  }
}

/** Has the project's fix-draft skill repair a copy of the draft. Which of its changes count is the caller's matter. */
export async function runFixer(job: FixerJob, options: LaunchOptions): Promise<Outcome<Repair>> {
  try {
    return await withWorkFolder({ ...job, role: 'fix' }, folder => fixIn(folder, job, options));
  } catch (error) {
    // Broken settings or a full disk are no fault of the item's.
    return { ok: false, failure: { kind: 'unavailable', message: messageOf(error) }, costUsd: 0 };
  }
}
