import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { badInput, cannotDo, codeOf, messageOf } from '../errors.ts';
import type { LogEntry } from '../pipeline/log-entry.ts';
import { type Kill, killSwitch, projectSwitch, switchFiles, userSwitch } from '../project/kill-switch.ts';

export interface Switched {
  /** The switch that was turned on, or lifted. Absent if there was nothing to lift. */
  readonly kill?: Kill;
  /** Why the log does not have it. The switch has moved all the same. */
  readonly warning?: string;
}

async function log(root: string | undefined, env: NodeJS.ProcessEnv, entry: Pick<LogEntry, 'kind' | 'text'>) {
  if (root === undefined) return undefined;
  try {
    const { openProject, stampOf } = await import('../project/open-project.ts');
    const project = openProject(root, env);
    await project.store
      .commit({ events: [{ ...stampOf(project), ...entry }] })
      .finally(() => project.store.close());
    return undefined;
  } catch (error) {
    return `It is not in the log: ${messageOf(error)}`;
  }
}

function switchFor(root: string | undefined, env: NodeJS.ProcessEnv, all: boolean): string {
  if (all) return userSwitch(env);
  if (root !== undefined) return projectSwitch(root);
  throw badInput(
    'This folder is in no moai project. Run it in one, or stop them all with "moai kill --all".',
  );
}

export async function kill(
  root: string | undefined,
  env: NodeJS.ProcessEnv,
  { all = false }: { readonly all?: boolean } = {},
): Promise<Switched> {
  const path = switchFor(root, env, all);
  try {
    mkdirSync(dirname(path), { recursive: true });
    // Empty, so that it can be made on a full disk.
    writeFileSync(path, '', { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST' || !killSwitch(all ? undefined : root, env)) {
      throw cannotDo(`${path} cannot be written (${messageOf(error)}). Check its folder.`, error);
    }
  }
  const text = `Turned the kill switch on${all ? ' for every project' : ''}.`;
  return { kill: killSwitch(root, env), warning: await log(root, env, { kind: 'killed', text }) };
}

/** Lifts whatever stops this project: its own switch, and the one for every project. */
export async function resume(root: string | undefined, env: NodeJS.ProcessEnv): Promise<Switched> {
  const lifted = killSwitch(root, env);
  if (!lifted) return {};
  for (const path of switchFiles(root, env)) {
    try {
      rmSync(path, { recursive: true, force: true });
    } catch (error) {
      if (codeOf(error) === 'ENOTDIR') continue;
      throw cannotDo(`${path} cannot be removed (${messageOf(error)}). Check its permissions.`, error);
    }
  }
  const text = `Lifted the kill switch${lifted.all ? ' for every project' : ''}.`;
  return { kill: lifted, warning: await log(root, env, { kind: 'resumed', text }) };
}
