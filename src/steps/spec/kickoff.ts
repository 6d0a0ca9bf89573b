import type { Basis } from '../../pipeline/item.ts';
import { acceptanceChecks, specHash } from '../../pipeline/spec-document.ts';
import { cautionsOf } from '../../pipeline/standing.ts';
import type { StepEvent } from '../../pipeline/step-events.ts';
import { changeSince } from '../../project/kickoff-terms.ts';
import { storedFiles } from '../../store/specs.ts';
import type { Job } from '../job.ts';

/** The event that sends a SPEC back for a new approval, or nothing if work on it may go on. */
export function kickoffObstacle({ project, item, config }: Job): StepEvent | undefined {
  const why = item.kickoff ? changeSince(item.kickoff, project, item, config) : 'It is not approved.';
  return why === undefined ? undefined : { type: 'unapproved', why };
}

/** The request for Kickoff Approval. It reads no tier and no setting: every plan is put to a person. */
export async function kickoffRequest(
  { project, item, config, judge }: Job,
  basis: Basis,
): Promise<StepEvent> {
  const files = await storedFiles(project.store, item);
  const commands = { setup: config.setup, checks: config.checks, acceptance: acceptanceChecks(files) };
  const cautions = [
    // The figures in a plan are choices, not claims that need a source.
    ...cautionsOf({ ...item, additions: [] }, basis),
    ...(typeof judge.reader === 'string'
      ? [`No auditor has read it. Judge it by ${judge.rubric.path}.`]
      : []),
    ...(config.checks.length === 0
      ? ['No checks are configured in pipeline.yaml, so none will test the work.']
      : []),
  ];
  const offer = { ...basis, destinations: [], cautions };
  return { type: 'asked', kind: 'kickoff', offer, terms: { content: specHash(files), commands } };
}
