import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { badInput, cannotDo, cannotWrite, codeOf, messageOf } from '../errors.ts';
import type { LogEntry } from '../pipeline/log-entry.ts';
import { type Kill, killSwitch, projectSwitch, switchFiles, userSwitch } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import { usesDatabase } from '../project/open-store.ts';
import { keys } from '../store/keys.ts';
import type { Commit } from '../store/store.ts';

export interface Switched {
  /** The switch that was turned on, or lifted. Absent if there was nothing to lift. */
  readonly kill?: Kill;
  /** Why the log, or the other machines, do not have it. The switch has moved all the same. */
  readonly warning?: string;
}

async function inProject<T>(root: string, env: NodeJS.ProcessEnv, use: (project: Project) => Promise<T>) {
  const project = (await import('../project/open-project.ts')).openProject(root, env);
  return use(project).finally(() => project.store.close());
}

async function log(project: Project, entry: Pick<LogEntry, 'kind' | 'text'>, also: Commit = {}) {
  const { stampOf } = await import('../project/open-project.ts');
  await project.store.commit({ ...also, events: [{ ...stampOf(project), ...entry }] });
}

/** Also with a URL that is wrong, which must not keep the switch from being thrown. */
const isShared = (root: string, env: NodeJS.ProcessEnv) =>
  Boolean(env.MOAI_STORE_URL?.trim()) || usesDatabase(root, {});

const unlogged = (error: unknown) => `It is not in the log: ${messageOf(error)}`;

/** Returns a warning if the store could not be told. */
async function announceKill(root: string, env: NodeJS.ProcessEnv, text: string) {
  try {
    await inProject(root, env, async project => {
      const { machine } = project.store;
      await log(project, { kind: 'killed', text }, machine ? { writes: { [keys.kill]: machine } } : {});
      if (machine) await (await import('../project/follow-store.ts')).followKill(project);
    });
    return undefined;
  } catch (error) {
    if (!isShared(root, env)) return unlogged(error);
    return `This machine is stopped, but the switch did not reach the others. A runner or console here passes it on as soon as it can. ${messageOf(error)}`;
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
      throw cannotWrite(path, error);
    }
  }
  const text = `Turned the kill switch on${all ? ' for every project' : ''}.`;
  return { kill: killSwitch(root, env), warning: root && (await announceKill(root, env, text)) };
}

function removeSwitch(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return;
    throw cannotDo(`${path} cannot be removed (${messageOf(error)}). Check its permissions.`, error);
  }
}

const liftedText = ({ all }: Kill) => `Lifted the kill switch${all ? ' for every project' : ''}.`;

/** It needs the store: without it, nothing is lifted. */
async function resumeEverywhere(project: Project): Promise<Switched> {
  const { root, env } = project;
  const { followKill } = await import('../project/follow-store.ts');
  // Without an address, this is what fails.
  await project.store.get(keys.kill);
  await followKill(project);
  const lifted = killSwitch(root, env);
  if (!lifted) return {};
  await log(project, { kind: 'resumed', text: liftedText(lifted) }, { writes: { [keys.kill]: undefined } });
  switchFiles(root, env).forEach(removeSwitch);
  return { kill: lifted };
}

/** Lifts whatever stops this project: its own switch, on every machine, and this user's for every project. */
export async function resume(root: string | undefined, env: NodeJS.ProcessEnv): Promise<Switched> {
  if (root !== undefined && isShared(root, env)) return inProject(root, env, resumeEverywhere);
  const lifted = killSwitch(root, env);
  if (!lifted) return {};
  switchFiles(root, env).forEach(removeSwitch);
  if (root === undefined) return { kill: lifted };
  const logged = inProject(root, env, project => log(project, { kind: 'resumed', text: liftedText(lifted) }));
  return { kill: lifted, warning: await logged.then(() => undefined, unlogged) };
}
