import { runConsole } from '../../console/run-console.tsx';
import { openProject, type Project } from '../../project/open-project.ts';
import { findRoot, requireRoot } from '../../project/paths.ts';
import { harmless } from '../../text/harmless.ts';
import { warn } from '../output.ts';

interface Options {
  readonly cwd?: string;
  /** A sentence that stays on screen. */
  readonly hint?: string;
}

/** Says whether the folder is a project now. */
async function offerInit(cwd: string): Promise<boolean> {
  const { offer } = await import('../prompts.ts');
  const agreed = await offer(harmless(`${cwd} is not in a moai project. Set one up here?`));
  if (agreed) await (await import('./init.ts')).init(cwd, {});
  else warn('Nothing was written. Run "moai init DIR" to set a project up, or "moai demo" to try one.');
  return agreed;
}

export async function openConsole(flags: { readonly run: boolean }, options: Options = {}): Promise<void> {
  const { cwd = process.cwd(), hint } = options;
  if (!findRoot(cwd) && !(await offerInit(cwd))) return;
  let project: Project | undefined;
  const open = () => {
    project = openProject(cwd, process.env);
    return project;
  };
  try {
    await runConsole({ open, place: { root: requireRoot(cwd), env: process.env }, run: flags.run, hint });
  } finally {
    await project?.store.close();
  }
}
