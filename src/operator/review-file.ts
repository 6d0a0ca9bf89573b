import { resolve } from 'node:path';
import type { Finding } from '../pipeline/finding.ts';
import { contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { askCritic } from '../steps/ask-critic.ts';
import { examine } from '../steps/examine.ts';
import { Paused, RunFailed, Stopped } from '../steps/job.ts';
import { loadJudge } from '../steps/judge.ts';
import { subjectOfFile } from '../steps/subject.ts';

export type FileReview = { readonly findings: readonly Finding[]; readonly costUsd: number } & (
  | { readonly result: 'PASS' | 'FAIL' }
  | { readonly result: 'ERROR'; readonly error: string }
);

const noVerdict = (error: string, costUsd = 0): FileReview => ({
  result: 'ERROR',
  findings: [],
  error,
  costUsd,
});

/** The checks, then the critic. Only what it cost is stored. */
export async function reviewFile(
  project: Project,
  file: string,
  typeName?: string,
  signal?: AbortSignal,
): Promise<FileReview> {
  const config = loadConfig(project.root);
  const { rubric, facts, reader } = loadJudge(project.root, config, contentType(config, typeName));
  const subject = await subjectOfFile(project, rubric, resolve(file));
  const { findings, nearest } = await examine(subject, signal);
  if (findings.length > 0) return { result: 'FAIL', findings, costUsd: 0 };
  if (reader === 'nobody') return { result: 'PASS', findings, costUsd: 0 };
  if (reader === 'operator') {
    return noVerdict(
      'The machine checks pass, but with "agent: none" there is no critic to read the rest of the rubric. Set "agent: claude", or submit the draft and judge it in the inbox.',
    );
  }
  try {
    const { verdict, costUsd } = await askCritic({
      ...subject,
      critic: reader,
      facts,
      nearest,
      config,
      signal,
    });
    if (verdict.result !== 'UNREADABLE') return { findings: [], ...verdict, costUsd };
    return noVerdict(verdict.reason, costUsd);
  } catch (error) {
    if (error instanceof RunFailed) return noVerdict(error.message, error.costUsd);
    if (error instanceof Paused || error instanceof Stopped) return noVerdict(error.message);
    throw error;
  }
}
