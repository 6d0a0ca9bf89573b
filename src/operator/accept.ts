import { cannotDo, MoaiError } from '../errors.ts';
import type { Exhibit } from '../pipeline/ask.ts';
import { mirrorTier } from '../project/accepted.ts';
import { loadConfig } from '../project/config.ts';
import { constitutionPaths, isAmong } from '../project/constitution-files.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { followTier } from '../setup/follow-tier.ts';
import {
  behindText,
  exhibitsOf,
  type Survey,
  surveyConstitution,
  verbOf,
} from '../steps/constitution/changes.ts';
import { askAboutChanges, type ConstitutionData } from '../steps/constitution/request.ts';
import { staleRequestSweeper, verdictsAtStake } from '../steps/constitution/void-stale.ts';
import { combine } from '../store/commits.ts';
import { accepting } from '../store/constitution.ts';
import { keys } from '../store/keys.ts';
import type { Commit } from '../store/store.ts';
import type { Answering } from './answering.ts';

/** What a person reads before accepting. */
export interface Pending {
  readonly files: readonly { readonly path: string; readonly change: ReturnType<typeof verbOf> }[];
  readonly exhibits: readonly Exhibit[];
  /** How many verdicts accepting would void. */
  readonly voids: number;
  readonly digest: string;
}

const changedAgain = () =>
  cannotDo(
    'The files have changed since they were shown, so nothing was accepted. Run "moai accept" to see them as they are now.',
  );

export async function pendingChanges(project: Project): Promise<Pending> {
  const { changes, digest } = await surveyConstitution(project);
  return {
    files: changes.map(change => ({ path: change.path, change: verbOf(change) })),
    exhibits: exhibitsOf(changes),
    voids: changes.length > 0 ? await verdictsAtStake(project) : 0,
    digest,
  };
}

/** Throws unless the changes on disk are still exactly those that were shown. */
async function acceptance(project: Project, shown: string): Promise<{ commit: Commit; changed: string[] }> {
  const survey = await surveyConstitution(project);
  const { accepted, now, changes, behind, digest } = survey;
  if (digest !== shown) {
    await askAboutChanges(project, survey);
    throw changedAgain();
  }
  const listed = constitutionPaths(project.root);
  // An old pipeline.yaml does not know every file of the constitution.
  const isCurrent = !behindText(survey);
  const files = new Map([
    ...[...now].filter(([path]) => !behind.includes(path) && (isAmong(listed, path) || !isCurrent)),
    ...[...(accepted?.files ?? [])].filter(([path]) => behind.includes(path)),
  ]);
  const text = `Accepted ${changes.map(change => `${change.path} (${verbOf(change)})`).join(', ')}.`;
  const events = changes.length > 0 ? [{ ...stampOf(project), kind: 'accepted', text } as const] : [];
  return {
    commit: combine(accepting(project.store, accepted, files), { events }),
    changed: changes.map(({ path }) => path),
  };
}

/** The runner pauses on this, perhaps when nobody is watching. */
function configFault(root: string): string | undefined {
  try {
    loadConfig(root);
    return undefined;
  } catch (error) {
    if (!(error instanceof MoaiError)) throw error;
    return `No work is done until this is mended: ${error.message}`;
  }
}

/** Brings the tier, the settings and the inbox into line with what is now accepted. */
export async function afterAccepting(
  project: Project,
  changed: readonly string[],
): Promise<{ readonly warning?: string; readonly survey: Survey }> {
  await mirrorTier(project);
  const warning = await followTier(project, changed.includes(paths.workflow));
  const survey = await surveyConstitution(project);
  await askAboutChanges(project, survey);
  await staleRequestSweeper(project)();
  return { warning: [warning, configFault(project.root)].filter(Boolean).join(' ') || undefined, survey };
}

/** Accepts the changes that `digest` names. With nothing accepted yet, it accepts the files as they are. */
export async function accept(project: Project, digest: string): Promise<string | undefined> {
  const { commit, changed } = await acceptance(project, digest);
  if ((await project.store.commit(commit)) === undefined) throw changedAgain();
  const { warning, survey } = await afterAccepting(project, changed);
  return warning ?? behindText(survey);
}

/** Rejecting changes no file: the steps wait until it is put back or accepted, and nobody is asked again. */
export async function answerConstitution({
  project,
  ask,
  answer,
  settle,
}: Answering<ConstitutionData>): Promise<void> {
  const { digest, machine } = ask.data;
  if (!answer.approved) return settle({ writes: { [keys.declined(ask.subject)]: digest } });
  if (machine !== project.store.machine)
    throw cannotDo(
      `These files are on ${machine ?? 'another machine'}. Run "moai accept" there, or make the change here and accept it.`,
    );
  const { commit, changed } = await acceptance(project, digest);
  await settle(commit);
  await afterAccepting(project, changed);
}
