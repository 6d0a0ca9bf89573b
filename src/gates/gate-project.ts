import { openProject, type Project } from '../project/open-project.ts';
import type { HookSetting } from './hook-setting.ts';

/** Lends the project with its store: the launcher's, or one that is opened for the occasion. */
export async function withGateProject<T>(
  { root, env, store }: HookSetting,
  use: (project: Project) => Promise<T>,
): Promise<T> {
  if (store) return use({ root, env, store, actor: 'gates', now: Date.now });
  const project = { ...openProject(root, env), actor: 'gates' };
  try {
    return await use(project);
  } finally {
    await project.store.close();
  }
}
