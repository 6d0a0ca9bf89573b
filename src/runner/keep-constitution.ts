import { dirname, resolve } from 'node:path';
import { acceptWhere } from '../project/accepted.ts';
import { constitutionPaths } from '../project/constitution-files.ts';
import { needsAccepting } from '../project/constitution-snapshot.ts';
import { fileStamp } from '../project/gates-file.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { claimDatabase } from '../project/own-database.ts';
import { paths } from '../project/paths.ts';
import { findProposals } from '../project/proposal-files.ts';
import { writtenTier } from '../project/read-tier.ts';
import { followTier } from '../setup/follow-tier.ts';
import { lastingTier } from '../setup/lasting-tier.ts';
import { behindText, type Survey, surveyConstitution } from '../steps/constitution/changes.ts';
import { collectProposals } from '../steps/constitution/collect-proposals.ts';
import { Unaccepted } from '../steps/constitution/if-accepted.ts';
import { askAboutChanges } from '../steps/constitution/request.ts';
import { staleRequestSweeper } from '../steps/constitution/void-stale.ts';
import { readAccepted } from '../store/constitution.ts';
import { beatEveryMs, type Pause } from '../store/runners.ts';
import type { Pauses } from './pauses.ts';

export const constitutionPause: Pause = {
  scope: 'constitution',
  reason:
    'The constitution has changed, and the steps that depend on it wait. Run "moai accept" to see the change.',
};

export const checkoutScope = 'checkout';

/** With a shared store, a checkout that differs leaves all work to the others. */
function checkoutPause(survey: Survey): Pause | undefined {
  const changed = survey.changes
    .filter(({ path, before, after }) => path !== paths.workflow && needsAccepting(path, before, after))
    .map(({ path }) => path);
  const cause = behindText(survey) ?? (changed.length > 0 && new Unaccepted(changed).message);
  return cause
    ? { scope: checkoutScope, reason: `${cause} Until then this machine takes no work.` }
    : undefined;
}

/** A look now and then catches what file stamps cannot show, such as a script that is named before it exists. */
const lookAnywayMs = 12 * beatEveryMs;

/** Far cheaper than a look, and different whenever one of these files, its folder or a proposal has changed. */
function stampsOf(root: string, files: readonly string[]): string {
  const stampOrFault = (path: string) => {
    try {
      return fileStamp(resolve(root, path));
    } catch {
      return 'unreadable';
    }
  };
  return [...files, ...findProposals(root).map(({ source }) => source)].map(stampOrFault).join();
}

/** Keeps the inbox, the settings and the held steps in line with the constitution on disk. */
export function keepConstitution(project: Project, pauses: Pauses) {
  const { root, env, store, now } = project;
  const sweep = staleRequestSweeper(project);
  let last: { at: number; version?: number; digest?: string; tier?: string; held?: boolean } = {
    at: -Infinity,
  };

  let watched: readonly string[] = [];
  let glance = { at: -Infinity, stamps: '' };

  /** A lower tier or a new deny rule counts at once, so taking it back is a change like any other. */
  const acceptStricter = ({ now: files }: Survey) =>
    acceptWhere(project, files, (path, accepted) => {
      // A file that is broken for a moment is nobody's choice of a lower tier.
      if (path === paths.workflow && writtenTier(root).warning) return false;
      return !needsAccepting(path, accepted, files.get(path));
    });

  async function look(): Promise<void> {
    const first = await surveyConstitution(project);
    await acceptStricter(first);
    const { tier, warning } = lastingTier(root, env);
    const text = tier !== last.tier && (await followTier(project, last.tier !== undefined && !warning));
    if (text) await store.commit({ events: [{ ...stampOf(project), kind: 'tier', text }] });

    const isOutdated = tier !== last.tier || (await readAccepted(store))?.version !== first.accepted?.version;
    const survey = isOutdated ? await surveyConstitution(project) : first;
    await askAboutChanges(project, survey);
    await collectProposals(project);
    const { digest, accepted, changes, behind } = survey;
    await sweep(JSON.stringify([accepted?.version, digest, behind]));
    const pause = store.machine ? checkoutPause(survey) : undefined;
    if (pause?.reason !== pauses.of(checkoutScope)?.reason) {
      await pauses.lift(checkoutScope);
      if (pause) await pauses.raise(pause);
    }
    // A checkout that differs may be another project's.
    if (store.machine && !pause && last.digest === undefined) await claimDatabase(project, store);
    const files = [...survey.now.keys()];
    watched = [...new Set([...constitutionPaths(root), ...files, ...files.map(dirname)])];
    const hasMoved =
      last.digest !== undefined && (digest !== last.digest || accepted?.version !== last.version);
    // While changes remain, the held steps are tried again only if the pause is older than these files.
    if (hasMoved && (changes.length === 0 || last.held)) await pauses.lift(constitutionPause.scope);
    last = { at: now(), version: accepted?.version, digest, tier, held: isHeld() };
  }

  const isHeld = () => pauses.holding(constitutionPause.scope) !== undefined;

  function haveFilesChanged(): boolean {
    if (Math.abs(now() - glance.at) < beatEveryMs) return false;
    const before = glance.stamps;
    glance = { at: now(), stamps: stampsOf(root, watched) };
    return glance.stamps !== before;
  }

  /** Now and then, and at once when something was accepted or a step has met a change. */
  async function lookIfDue(): Promise<void> {
    const isDue = haveFilesChanged() || Math.abs(now() - last.at) >= lookAnywayMs || (isHeld() && !last.held);
    if (isDue || (await readAccepted(store))?.version !== last.version) await look();
  }

  return { look, lookIfDue };
}
