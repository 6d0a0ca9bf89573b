// Plain files, so that the switch works when the store does not. The cold hook loads this: keep its imports light.
import { existsSync, type FSWatcher, lstatSync, watch } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { cannotDo, codeOf, messageOf } from '../errors.ts';
import { paths } from './paths.ts';

export interface Kill {
  readonly reason: string;
  /** It covers every project of this user. */
  readonly all: boolean;
}

/** A poll catches what the file system does not report, as on a network or container mount. */
const pollMs = { atWork: 500, atRest: 5000 };

export const projectSwitch = (root: string): string => join(root, paths.state, 'kill');

/** This machine's copy of the switch in a shared store. */
export const sharedSwitch = (root: string): string => join(root, paths.state, 'kill-shared');

export const userSwitch = (env: NodeJS.ProcessEnv): string => join(env.HOME || homedir(), '.moai/kill');

export const switchFiles = (root: string | undefined, env: NodeJS.ProcessEnv): string[] =>
  root === undefined ? [userSwitch(env)] : [userSwitch(env), projectSwitch(root), sharedSwitch(root)];

function killAt(path: string, all: boolean): Kill | undefined {
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
    const reach = all ? ' for every project' : '';
    return { all, reason: `The kill switch is on${reach}. Only a person lifts it, with "moai resume".` };
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    const reason = `The kill switch counts as on, since it cannot be read (${messageOf(error)}). Check the permissions of ${dirname(path)}.`;
    return { all, reason };
  }
}

export const killSwitch = (root: string | undefined, env: NodeJS.ProcessEnv): Kill | undefined =>
  killAt(userSwitch(env), true) ??
  (root === undefined
    ? undefined
    : (killAt(projectSwitch(root), false) ?? killAt(sharedSwitch(root), false)));

/** Watches the nearest folder above a path that exists, for the one name that leads to the path. */
function watchFor(path: string, onChange: () => void): FSWatcher | undefined {
  let folder = dirname(path);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  const [next] = relative(folder, path).split(sep);
  try {
    const watcher = watch(folder, { persistent: false }, (_, name) => {
      if (!name || name === next) onChange();
    });
    return watcher.on('error', () => watcher.close());
  } catch {
    // The system has run out of watches. The poll still sees the switch.
    return undefined;
  }
}

/** Calls back when the switch differs from what it was at this call. It never keeps the process alive. */
export function watchKillSwitch(
  root: string | undefined,
  env: NodeJS.ProcessEnv,
  onChange: (kill: Kill | undefined) => void,
  pollEveryMs = pollMs.atRest,
): () => void {
  const arm = () => switchFiles(root, env).map(path => watchFor(path, rearm));
  let watchers = arm();
  let seen = killSwitch(root, env);

  function look() {
    const before = seen;
    seen = killSwitch(root, env);
    if (seen?.reason !== before?.reason) onChange(seen);
  }

  function disarm() {
    for (const watcher of watchers) watcher?.close();
  }

  // What appeared may be the switch's folder, which needs a watcher of its own.
  function rearm() {
    disarm();
    watchers = arm();
    look();
  }

  const poll = setInterval(look, pollEveryMs).unref();
  return () => {
    clearInterval(poll);
    disarm();
  };
}

/** Lends a signal that aborts, with an error that says why, as soon as the kill switch is on. */
export async function withKillSignal<T>(
  { root, env }: { readonly root: string | undefined; readonly env: NodeJS.ProcessEnv },
  run: (killed: AbortSignal) => Promise<T>,
) {
  const killed = new AbortController();
  function look() {
    const on = killSwitch(root, env);
    if (on) killed.abort(cannotDo(on.reason));
  }
  const stop = watchKillSwitch(root, env, look, pollMs.atWork);
  try {
    look();
    return await run(killed.signal);
  } finally {
    stop();
  }
}
