// Whether what a person approved, or is asked to approve, is still what would be run.
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MoaiError } from '../errors.ts';
import type { Basis, Item } from '../pipeline/item.ts';
import type { KickoffTerms } from '../pipeline/spec.ts';
import { cautionsOf } from '../pipeline/standing.ts';
import type { StepEvent } from '../pipeline/step-events.ts';
import type { Config } from '../project/config.ts';
import { acceptanceChecks, specHash } from '../review/spec-document.ts';
import { storedFiles } from '../store/specs.ts';
import type { Job } from './job.ts';
import { readSpecFolder } from './spec-folder.ts';

function folderDiffers(root: string, { source }: Item, content: string): boolean {
  try {
    const files = readSpecFolder(root, resolve(root, source.path));
    // A folder that was tidied away, or is on another branch, has not changed.
    return Object.keys(files).length > 0 && specHash(files) !== content;
  } catch (error) {
    // The review reads it again, and names the fault.
    if (error instanceof MoaiError) return true;
    throw error;
  }
}

/** Why these terms no longer hold, if they do not. */
export function changeSince(
  { content, commands }: KickoffTerms,
  root: string,
  item: Item,
  { setup, checks }: Config,
): string | undefined {
  if (folderDiffers(root, item, content)) return `${item.source.path} has changed.`;
  if (isDeepStrictEqual([setup, checks], [commands.setup, commands.checks])) return undefined;
  return 'The setup or the checks in pipeline.yaml have changed.';
}

/** The event that sends a SPEC back for a new approval, or nothing if work on it may go on. */
export function kickoffObstacle({ project, item, config }: Job): StepEvent | undefined {
  const why = item.kickoff ? changeSince(item.kickoff, project.root, item, config) : 'It is not approved.';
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
