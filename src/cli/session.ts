import { openProject, type Project } from '../project/open-project.ts';

export async function withProject<T>(run: (project: Project) => Promise<T>, cwd = process.cwd()): Promise<T> {
  const project = openProject(cwd, process.env);
  try {
    if (project.store.machine) await (await import('../project/follow-store.ts')).followStore(project);
    return await run(project);
  } finally {
    await project.store.close();
  }
}

/** Aborts on the first request to stop. A second one ends the process at once. */
export function stopSignal(names: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP']): AbortSignal {
  const stop = new AbortController();
  for (const name of names) process.once(name, () => stop.abort());
  return stop.signal;
}

/** A person gets a screenful. A program gets everything, since it could not be told that there is more. */
export const limitOf = (flags: { readonly json?: boolean; readonly limit?: number }): number =>
  flags.limit ?? (flags.json ? 1e9 : 50);
