import { MoaiError } from '../errors.ts';
import { isAgentShell } from '../project/agent-shell.ts';
import type { Project } from '../project/open-project.ts';
import { surveyConstitution } from '../steps/constitution/changes.ts';
import { collectProposals } from '../steps/constitution/collect-proposals.ts';
import { askAboutChanges } from '../steps/constitution/request.ts';
import { isAlive, readRunners } from '../store/runners.ts';
import { mayHaveNewProposals } from './new-proposals.ts';

/** With no runner here to notice them, puts proposals and changes to the constitution in the inbox. An agent only reads. */
export async function catchUp(project: Project): Promise<void> {
  const { store, now } = project;
  const { machine } = store;
  if (isAgentShell(project.env)) return;
  const here = (await readRunners(store)).filter(({ host }) => !machine || host === machine);
  if (here.some(runner => isAlive(runner, now()))) return;
  await askAboutChanges(project, await surveyConstitution(project));
  if (await mayHaveNewProposals(project)) await collectProposals(project);
  // The runners on other machines cannot see what agents have left here.
  if (machine) await (await import('../steps/intake/incoming.ts')).takeIncoming(project);
}

/** For a view of the whole project, which a full disk or a read-only store must not take away. */
export const catchUpIfPossible = (project: Project): Promise<void> =>
  catchUp(project).catch(error => {
    if (!(error instanceof MoaiError)) throw error;
  });
