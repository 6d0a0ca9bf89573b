import { MoaiError } from '../errors.ts';
import { asOperator } from '../project/accepted.ts';
import type { Project } from '../project/open-project.ts';
import { syncSettings } from './sync-settings.ts';

/** Makes the settings follow the tier, as an accepted write. Returns why they could not, which stops nothing else. */
export async function followTier(project: Project, chosen: boolean): Promise<string | undefined> {
  let warning: string | undefined;
  await asOperator(project, () => {
    try {
      syncSettings(project.root, project.env, { chosen });
    } catch (error) {
      if (!(error instanceof MoaiError)) throw error;
      warning = `Claude Code's settings do not follow the tier. ${error.message}`;
    }
  });
  return warning;
}
