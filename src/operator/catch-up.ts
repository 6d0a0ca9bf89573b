import { isAgentShell } from '../project/agent-shell.ts';
import type { Project } from '../project/open-project.ts';
import { collectProposals } from '../steps/collect-proposals.ts';
import { surveyConstitution } from '../steps/constitution-changes.ts';
import { askAboutChanges } from '../steps/constitution-request.ts';
import { liveRunners } from './status.ts';

/** With no runner to notice them, puts proposals and changes to the constitution in the inbox. An agent only reads. */
export async function catchUp(project: Project): Promise<void> {
  if (isAgentShell(project.env) || (await liveRunners(project)).length > 0) return;
  await askAboutChanges(project, await surveyConstitution(project));
  await collectProposals(project);
}
