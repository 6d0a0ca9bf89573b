import { openProject, type Project } from '../project/open-project.ts';

/** Opens the project for one command, and closes its store afterwards. */
export async function withProject<T>(run: (project: Project) => Promise<T>, cwd = process.cwd()): Promise<T> {
  const project = openProject(cwd, process.env);
  try {
    if (project.store.machine) await (await import('../project/follow-store.ts')).followStore(project);
    return await run(project);
  } finally {
    await project.store.close();
  }
}
