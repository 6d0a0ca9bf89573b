import { rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Project, stampOf } from '../../project/open-project.ts';
import { paths } from '../../project/paths.ts';
import { findProposals, proposalsFolder, rescued } from '../../project/proposal-files.ts';
import { askOn, openAsk, withdrawAsk } from '../../store/asks.ts';
import { scan } from '../../store/commits.ts';
import { readAccepted } from '../../store/constitution.ts';
import { keys } from '../../store/keys.ts';
import { comparable } from '../../text/comparable.ts';
import { hashOf } from '../../text/hash.ts';
import { diffExhibit } from './changes.ts';
import type { Proposal } from './proposal.ts';

const prefix = 'proposal:';

/** It brings in the readers of rubrics and agents, and most looks at the inbox find no proposal. */
const loadProposal = () => import('./proposal.ts');

/** The same text for the same file is one proposal, wherever it was left. */
const subjectOf = ({ target, text, fault }: Proposal) => prefix + hashOf(target, text || fault);

async function ask(project: Project, proposal: Proposal, before: Buffer | undefined): Promise<void> {
  const { store, root } = project;
  const { source, target, text } = proposal;
  const subject = subjectOf(proposal);
  const after = comparable(Buffer.from(text));
  if (before?.equals(after)) return;
  if (store.machine && (await readAccepted(store))?.files.get(target)?.equals(after)) {
    // It was merged on another machine.
    if (source.startsWith(proposalsFolder)) rmSync(join(root, source), { force: true });
    return;
  }
  if ((await store.getMany([keys.subject(subject), keys.declined(subject)])).some(Boolean)) return;
  const obstacle = (await loadProposal()).obstacleToMerge(root, proposal);
  const exhibit = diffExhibit(`${target}, as proposed in ${source}`, { path: target, before, after });
  await openAsk(
    store,
    {
      kind: 'proposal',
      subject,
      title: `Proposal for ${target}`,
      effect: `Writes ${target} as shown, and accepts it. Drafts that passed by the old text are reviewed again.`,
      exhibits: exhibit.text ? [exhibit] : [],
      cautions: obstacle ? [`It cannot be merged. ${obstacle}`] : [],
      data: { ...proposal, machine: store.machine },
    },
    stampOf(project),
  );
}

/**
 * Withdraws the request of a file that has changed, or that is gone from the project's own proposals folder. One that
 * is gone from a scratch folder stays, since those are removed once their work is done.
 */
async function withdrawOutdated(project: Project, found: readonly Proposal[]): Promise<void> {
  const { store } = project;
  const subjects = new Set(found.map(subjectOf));
  const sources = new Set(found.map(({ source }) => source));
  for await (const { key } of scan(store, { prefix: keys.subject(prefix) })) {
    const subject = key.slice(keys.subject('').length);
    const asked = subjects.has(subject) ? undefined : (await askOn<Proposal>(store, subject))?.value.data;
    const source = asked?.machine === store.machine && asked?.source;
    if (source && (sources.has(source) || source.startsWith(proposalsFolder))) {
      await withdrawAsk(store, subject, `${source} was changed or removed.`, stampOf(project));
    }
  }
}

function removeRescued(root: string, { source }: Proposal): void {
  const folder = new RegExp(`^${paths.work}/[^/]+/${rescued}[^/]+`).exec(source)?.[0];
  if (!folder) return;
  rmSync(join(root, folder), { recursive: true, force: true });
  try {
    rmdirSync(dirname(join(root, folder)));
  } catch {
    // It holds something else of the item's.
  }
}

/** Puts each proposed file in the inbox. The request holds its text, so what is merged is what was shown. */
export async function collectProposals(project: Project): Promise<void> {
  const { root } = project;
  const found = await Promise.all(
    findProposals(root).map(async file => (await loadProposal()).readProposal(root, file)),
  );
  const proposals = found.map(({ proposal }) => proposal);
  await withdrawOutdated(project, proposals);
  for (const { proposal, before } of found) await ask(project, proposal, before);
  for (const proposal of proposals) removeRescued(root, proposal);
}
