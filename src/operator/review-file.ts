import { resolve } from 'node:path';
import type { Finding } from '../pipeline/finding.ts';
import { contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { acceptedJudge } from '../steps/accepted-judge.ts';
import { askCritic } from '../steps/ask-critic.ts';
import { examine } from '../steps/examine.ts';
import { Unaccepted } from '../steps/if-accepted.ts';
import { Paused, RunFailed, Stopped } from '../steps/job.ts';
import { loadJudge } from '../steps/judge.ts';
import { untilKilled } from '../steps/obey-kill.ts';
import { subjectOfFile } from '../steps/subject.ts';
import { readAccepted } from '../store/constitution.ts';

export type FileReview = {
  readonly findings: readonly Finding[];
  readonly costUsd: number;
  /** Files that it was judged by, and that no person has accepted. */
  readonly unaccepted?: readonly string[];
} & ({ readonly result: 'PASS' | 'FAIL' } | { readonly result: 'ERROR'; readonly error: string });

const noVerdict = (error: string, costUsd = 0): FileReview => ({
  result: 'ERROR',
  findings: [],
  error,
  costUsd,
});

async function judgeFile(
  project: Project,
  file: string,
  typeName: string | undefined,
  signal: AbortSignal,
): Promise<FileReview> {
  const config = loadConfig(project.root);
  const type = contentType(config, typeName);
  const { rubric, facts, reader } = loadJudge(project.root, config, type);
  const subject = await subjectOfFile(project, type, rubric, resolve(file));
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

async function unacceptedFor({ root, store }: Project, typeName?: string) {
  try {
    acceptedJudge(root, await readAccepted(store), typeName);
    return undefined;
  } catch (error) {
    if (error instanceof Unaccepted) return error.files;
    throw error;
  }
}

/** The checks, then the critic, by the files as they are now. Only what it cost is stored. */
export async function reviewFile(
  project: Project,
  file: string,
  typeName?: string,
  signal?: AbortSignal,
): Promise<FileReview> {
  const unaccepted = await unacceptedFor(project, typeName);
  try {
    const review = await untilKilled(project, async killed => {
      const found = await judgeFile(
        project,
        file,
        typeName,
        AbortSignal.any(signal ? [signal, killed] : [killed]),
      );
      killed.throwIfAborted();
      return found;
    });
    return unaccepted ? { ...review, unaccepted } : review;
  } catch (error) {
    if (error instanceof Stopped) return noVerdict(error.message);
    throw error;
  }
}
