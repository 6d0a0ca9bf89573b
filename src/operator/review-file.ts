import { resolve } from 'node:path';
import type { Finding } from '../pipeline/finding.ts';
import { type Config, type ContentType, contentType, loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { Unaccepted } from '../steps/constitution/if-accepted.ts';
import { Paused, RunFailed, Stopped } from '../steps/job.ts';
import { acceptedConfig, acceptedJudge } from '../steps/judging/accepted-judge.ts';
import { askCritic } from '../steps/judging/ask-critic.ts';
import { examine } from '../steps/judging/examine.ts';
import { type Judge, loadJudge } from '../steps/judging/judge.ts';
import { subjectOfFile } from '../steps/judging/subject.ts';
import { untilKilled } from '../steps/obey-kill.ts';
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

interface Rules {
  readonly config: Config;
  readonly judge: Judge;
  readonly unaccepted?: readonly string[];
}

/** The files as they are now, accepted or not. */
async function rulesFor({ root, store }: Project, typeName: string | undefined): Promise<Rules> {
  const accepted = await readAccepted(store);
  try {
    const config = acceptedConfig(root, accepted);
    return { config, judge: acceptedJudge(root, accepted, typeName, config) };
  } catch (error) {
    if (!(error instanceof Unaccepted)) throw error;
    const config = loadConfig(root);
    return { config, judge: loadJudge(root, config, contentType(config, typeName)), unaccepted: error.files };
  }
}

async function judgeFile(
  project: Project,
  file: string,
  type: ContentType,
  { config, judge: { rubric, facts, reader } }: Rules,
  signal: AbortSignal,
): Promise<FileReview> {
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

/** The checks, then the critic, by the files as they are now. Only what it cost is stored. */
export async function reviewFile(
  project: Project,
  file: string,
  typeName?: string,
  signal?: AbortSignal,
): Promise<FileReview> {
  const rules = await rulesFor(project, typeName);
  const { config, unaccepted } = rules;
  const type = contentType(config, typeName);
  try {
    const review = await untilKilled(project, async killed => {
      const stop = signal ? AbortSignal.any([signal, killed]) : killed;
      const found = await judgeFile(project, file, type, rules, stop);
      killed.throwIfAborted();
      return found;
    });
    return unaccepted ? { ...review, unaccepted } : review;
  } catch (error) {
    if (error instanceof Stopped) return noVerdict(error.message);
    throw error;
  }
}
