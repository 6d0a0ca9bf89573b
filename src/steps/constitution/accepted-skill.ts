import { type AgentFile, readAgentFile } from '../../claude/agent-file.ts';
import { settingsFiles } from '../../project/constitution-files.ts';
import { type Job, pausingFor } from '../job.ts';
import { ifAccepted, requireAccepted } from './if-accepted.ts';

/** A skill as a person accepted it. A fault in it pauses the work in `scope`. */
export function acceptedSkill(
  { project: { root }, accepted }: Job,
  path: string,
  scope = 'agents',
): AgentFile {
  try {
    // Its agent inherits the deny rules of the settings.
    requireAccepted(root, accepted, settingsFiles);
    return ifAccepted(root, accepted, () => readAgentFile(root, path));
  } catch (error) {
    throw pausingFor(scope, error);
  }
}
