// Judges a past draft's stored bytes again. Nothing is stored but what it cost.
import { MoaiError } from '../../errors.ts';
import type { Version } from '../../pipeline/item.ts';
import type { Outcome, Precedent } from '../../pipeline/replay.ts';
import type { Project } from '../../project/open-project.ts';
import { parseDraft } from '../../review/draft.ts';
import { replaceWords } from '../../review/replace-words.ts';
import { readVersion } from '../../store/versions.ts';
import { RunFailed } from '../job.ts';
import { askCritic, type Question } from './ask-critic.ts';
import type { Candidate } from './candidate-judge.ts';
import { examine } from './examine.ts';
import type { Subject } from './subject.ts';

export interface PastDraft extends Pick<Subject, 'article' | 'isLater'> {
  readonly precedent: Precedent;
  readonly version: Version;
  readonly candidate: Candidate;
}

const noVerdict = (reason: string): Outcome => ({ now: 'ERROR', reason });

/** A PASS is no flip if what had failed the draft was never asked. */
function passOf({ precedent, candidate }: PastDraft): Outcome {
  if (candidate.commandsLeftOut.length > 0 && precedent.findings.some(({ item }) => item === 'commands'))
    return noVerdict('It had failed an outside command, and not every command was run.');
  if (candidate.judge.reader === 'operator' && precedent.was === 'FAIL' && precedent.by === 'critic')
    return noVerdict('The critic had failed it, and with "agent: none" there is no critic.');
  return { now: 'PASS', findings: [] };
}

async function subjectOf(project: Project, past: PastDraft): Promise<Subject> {
  const { rubric } = past.candidate.judge;
  const stored = await readVersion(project.store, past.version);
  // As in the pipeline, a word that the rubric replaces fails nothing.
  const bundle = {
    ...stored,
    draft: replaceWords(stored, parseDraft(stored), rubric)?.draft ?? stored.draft,
  };
  return { project, rubric, bundle, draft: parseDraft(bundle), article: past.article, isLater: past.isLater };
}

/** The part that is free: an outcome, or else what to ask the critic. */
export async function recheck(
  project: Project,
  past: PastDraft,
  signal: AbortSignal,
): Promise<Outcome | Question> {
  const { judge, config } = past.candidate;
  try {
    const subject = await subjectOf(project, past);
    const { findings, nearest } = await examine(subject, signal);
    if (findings.length > 0) return { now: 'FAIL', findings };
    if (typeof judge.reader === 'string') return passOf(past);
    return { ...subject, critic: judge.reader, facts: judge.facts, nearest, config };
  } catch (error) {
    if (error instanceof MoaiError && !signal.aborted) return noVerdict(error.message);
    throw error;
  }
}

/** Throws `Paused` or `Stopped` when no review can run. */
export async function rehear(
  past: PastDraft,
  question: Question,
): Promise<{ outcome: Outcome; costUsd: number }> {
  try {
    const { verdict, costUsd } = await askCritic(question);
    if (verdict.result === 'UNREADABLE') return { outcome: noVerdict(verdict.reason), costUsd };
    const outcome: Outcome =
      verdict.result === 'PASS' ? passOf(past) : { now: 'FAIL', findings: verdict.findings };
    return { outcome, costUsd };
  } catch (error) {
    if (error instanceof RunFailed) return { outcome: noVerdict(error.message), costUsd: error.costUsd };
    throw error;
  }
}
