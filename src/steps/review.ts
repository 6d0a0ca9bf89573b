import type { AgentFile } from '../claude/agent-file.ts';
import type { Finding } from '../pipeline/finding.ts';
import { type Basis, currentVersion } from '../pipeline/item.ts';
import { objectionsOf, sameBasis, unwaived } from '../pipeline/standing.ts';
import type { StepEvent } from '../pipeline/step-events.ts';
import { withoutSecrets } from '../review/checks/secrets.ts';
import { parseDraft } from '../review/draft.ts';
import { replaceWords } from '../review/replace-words.ts';
import type { Article } from '../store/articles.ts';
import { newVersion } from '../store/versions.ts';
import { requireAccepted } from './constitution/if-accepted.ts';
import { type Job, RunFailed } from './job.ts';
import { scriptsOf } from './judging/accepted-judge.ts';
import { askCritic } from './judging/ask-critic.ts';
import { examine } from './judging/examine.ts';
import { type Subject, subjectOf } from './judging/subject.ts';
import { legsFor, obstacleTo } from './sending/clearance.ts';
import { kickoffRequest } from './spec/kickoff.ts';
import { keepFolderInStep } from './spec/mirror.ts';

const basisOf = ({ item, judge }: Job): Basis => ({
  content: currentVersion(item).content,
  judge: judge.hash,
});

const failure = (job: Job, actor: string, findings: readonly Finding[], costUsd?: number): StepEvent => ({
  type: 'failed',
  findings,
  hasFixer: job.config.agent !== 'none',
  actor,
  costUsd,
});

async function pass(job: Job, subject: Subject, actor: string, text: string, costUsd?: number) {
  const passed: StepEvent = { type: 'passed', basis: basisOf(job), text, actor, costUsd };
  if (subject.spec) return job.record([passed, await kickoffRequest(job, passed.basis)]);
  // A PASS that was paid for is kept even if a destination cannot be looked at. Publishing looks again.
  const obstacle = await legsFor(job, subject)
    .then(legs => obstacleTo(job, subject, legs))
    .catch(() => undefined);
  return job.record(obstacle ? [passed, obstacle] : [passed]);
}

async function hearCritic(job: Job, subject: Subject, critic: AgentFile, nearest: readonly Article[]) {
  const { config, judge, signal } = job;
  const basis = basisOf(job);
  const actor = subject.spec ? 'auditor' : 'critic';
  const { verdict, costUsd } = await job.asAgent(onActivity =>
    askCritic({ ...subject, critic, facts: judge.facts, nearest, config, job, signal, onActivity }),
  );
  switch (verdict.result) {
    case 'PASS':
      return pass(job, subject, actor, 'PASS', costUsd);
    case 'FAIL': {
      const { findings } = verdict;
      return job.record([{ type: 'objected', basis, findings }, failure(job, actor, findings, costUsd)]);
    }
    case 'UNREADABLE':
      if (verdict.saidFail) await job.record([{ type: 'doubted', content: basis.content }]);
      throw new RunFailed(verdict.reason, costUsd);
    default:
      return verdict satisfies never;
  }
}

/** The cheapest judgement comes first, and a draft that fails one never reaches the next. */
export async function review(job: Job): Promise<unknown> {
  const { project, item, judge } = job;
  if (item.spec && !(await keepFolderInStep(job))) return undefined;
  const subject = await subjectOf(job);

  const replacement = replaceWords(subject.bundle, subject.draft, judge.rubric);
  if (replacement) {
    const bundle = { ...subject.bundle, draft: replacement.draft };
    const { version, writes } = newVersion(bundle, parseDraft(bundle).title, 'replace');
    const replaced = withoutSecrets(replacement.replaced, subject.draft);
    return job.record([{ type: 'replaced', version, replaced }], { writes });
  }

  const { findings, nearest } = await examine(subject, job.signal).finally(() =>
    // A script is read by its own program, so it is compared after its run as well.
    requireAccepted(project.root, job.accepted, scriptsOf(project.root, judge)),
  );
  const faults = unwaived(item, [...findings, ...objectionsOf(item, undefined)]);
  if (faults.length > 0) return job.record([failure(job, 'checks', faults)]);

  // Other commands need a new approval, but no new audit.
  if (item.spec && sameBasis(item.pass, basisOf(job)))
    return job.record([await kickoffRequest(job, basisOf(job))]);

  // Bytes that failed are not put to the same critic again in the hope of a better answer.
  const objections = objectionsOf(item, judge.hash);
  const standing = unwaived(item, objections);
  if (standing.length > 0) return job.record([failure(job, 'runner', standing)]);
  if (objections.length > 0) return pass(job, subject, 'runner', "PASS, with the critic's findings waived");

  if (judge.reader === 'nobody')
    return pass(job, subject, 'checks', 'PASS: the rubric has only machine checks');
  if (judge.reader !== 'operator') return hearCritic(job, subject, judge.reader, nearest);
  if (item.spec) return pass(job, subject, 'checks', 'PASS of the machine checks: there is no auditor');
  const request = await obstacleTo(job, subject, await legsFor(job, subject), 'review');
  return job.record([request ?? { type: 'passed', basis: basisOf(job), text: 'PASS', actor: 'runner' }]);
}
