import { isAgentShell } from '../project/agent-shell.ts';
import type { Project } from '../project/open-project.ts';
import { collectProposals } from '../steps/collect-proposals.ts';
import { surveyConstitution } from '../steps/constitution-changes.ts';
import { askAboutChanges } from '../steps/constitution-request.ts';
import { liveRunners } from './status.ts';

/** With no runner here to notice them, puts proposals and changes to the constitution in the inbox. An agent only reads. */
export async function catchUp(project: Project): Promise<void> {
  const { machine } = project.store;
  if (isAgentShell(project.env)) return;
  if ((await liveRunners(project)).some(({ host }) => !machine || host === machine)) return;
  await askAboutChanges(project, await surveyConstitution(project));
  await collectProposals(project);
  // The runners on other machines cannot see what agents have left here.
  if (machine) await (await import('../steps/incoming.ts')).takeIncoming(project);
}
