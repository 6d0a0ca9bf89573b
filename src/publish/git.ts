// One commit for each article, on a branch of the site's remote.
import { posix } from 'node:path';
import type { DestinationTo } from '../project/config/destination.ts';
import type { Project } from '../project/open-project.ts';
import { harmlessLine } from '../text/harmless.ts';
import { git as runGit } from '../workspace/git.ts';
import type { Placed } from './folder-layout.ts';
import { authorOf, cloneOf, commitOn, fileAt, holds, lastSeen, seenRef } from './git-clone.ts';
import { layOutSite } from './git-layout.ts';
import { fetchBranch, pushCommit, type Remote } from './git-remote.ts';
import type { Kind, Parcel, Plan, Sent, Sighting } from './plan.ts';
import { claimsOf, importedDraft, survey } from './survey.ts';

interface Built {
  readonly commit: string;
  /** False if the branch had it all already, and `commit` is only where it stood. */
  readonly isNew: boolean;
  readonly claims: Sent['also'];
}

/** Before the first fetch, all that is known to be there is what was imported. */
function surveyAt(parcel: Parcel, site: Remote, files: readonly Placed[], tip: string | undefined) {
  const { remote, branch, clone } = site;
  const surveys = files.map(async file => {
    const isDraft = file.bytes === parcel.bundle.draft;
    const unseen = isDraft ? () => importedDraft(parcel) : () => undefined;
    const there = await (tip ? fileAt(clone, tip, file.path) : unseen());
    return survey(parcel, file, `${file.path} on ${remote} ${branch}`, there);
  });
  return Promise.all(surveys);
}

function sent({ remote, branch }: Remote, { commit, isNew, claims }: Built): Sent {
  const what = isNew
    ? `Pushed ${commit.slice(0, 7)} to ${remote} ${branch}.`
    : `${remote} ${branch} had it already, at ${commit.slice(0, 7)}.`;
  const text = `${what} Whether the site has deployed it is not known.`;
  return { is: 'sent', receipt: { text, id: commit }, also: claims };
}

async function lookUp(site: Remote, built: Built, signal: AbortSignal): Promise<Sighting> {
  const tip = await fetchBranch(site, signal);
  if (typeof tip !== 'string') return { is: 'unknown', why: tip.why };
  return (await holds(site.clone, tip, built.commit)) ? sent(site, built) : { is: 'absent' };
}

async function planGit(parcel: Parcel, { remote, branch, path }: DestinationTo<'git'>): Promise<Plan<Built>> {
  const { project, bundle } = parcel;
  const clone = cloneOf(project, remote, branch);
  const site = { project, clone, remote, branch };
  const layout = layOutSite(path, bundle);
  const placed = typeof layout === 'string' ? [] : layout;
  const draftPath = posix.join(path, bundle.name);
  const cautions = (await surveyAt(parcel, site, placed, await lastSeen(clone))).flatMap(
    file => file.cautions,
  );
  const again = (why: string) => ({ is: 'later', why, at: project.now() }) as const;
  return {
    destination: `${draftPath} on ${remote} ${branch}`,
    refusal: typeof layout === 'string' ? layout : undefined,
    cautions,
    revision: 'updates',
    rejectsDuplicatesMs: Infinity,
    async prepare(signal) {
      const tip = await fetchBranch(site, signal);
      if (typeof tip !== 'string') return tip;
      const files = await surveyAt(parcel, site, placed, tip);
      // The next plan sees what was just fetched, and so puts it to a person.
      const news = files.flatMap(file => file.cautions).find(caution => !cautions.includes(caution));
      if (news) return again(`A person must approve it. ${news}`);
      const claims = claimsOf(files, 'after');
      const changed = files.filter(file => !file.inPlace);
      if (changed.length === 0) return { is: 'ready', data: { commit: tip, isNew: false, claims } };
      const message = `${files.at(-1)?.found ? 'Update' : 'Add'} ${harmlessLine(draftPath)}`;
      const commit = await commitOn(clone, tip, changed, { author: await authorOf(project), message });
      return { is: 'ready', data: { commit, isNew: true, claims } };
    },
    async send({ data }, signal, lastCheck) {
      await lastCheck();
      if (!data.isNew) return sent(site, data);
      const outcome = await pushCommit(site, data.commit, signal);
      if ('why' in outcome) return outcome;
      if (outcome.is === 'pushed') {
        await runGit(clone, 'update-ref', seenRef, data.commit);
        return sent(site, data);
      }
      // What moved the branch may have been an earlier push of this very commit.
      const sighting = await lookUp(site, data, signal);
      return sighting.is === 'absent'
        ? again(`${remote} ${branch} has moved, so the commit is built again.`)
        : sighting;
    },
    lookUp: ({ data }, signal) => lookUp(site, data, signal),
  };
}

/** Where the remote cannot be reached, as it was last seen. Publishing looks again, and replaces nothing unasked. */
export async function namesOnRemote(
  project: Project,
  { remote, branch, path }: DestinationTo<'git'>,
  signal: AbortSignal,
): Promise<string[]> {
  const clone = cloneOf(project, remote, branch);
  await fetchBranch({ project, clone, remote, branch }, signal);
  const tip = await lastSeen(clone);
  if (!tip) return [];
  const listed = await runGit(clone, 'ls-tree', '--name-only', '-z', tip, '--', posix.join(path, './'));
  return listed.split('\0').map(file => posix.basename(file));
}

export const git: Kind<DestinationTo<'git'>> = {
  name: ({ remote, branch }) => `git ${remote} ${branch}`,
  requires: () => [],
  plan: planGit,
};
