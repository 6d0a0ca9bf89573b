import { userInfo } from 'node:os';
import type { Stamp } from '../store/items.ts';
import type { Store } from '../store/store.ts';
import { isAgentShell } from './agent-shell.ts';
import { openStore } from './open-store.ts';
import { requireRoot } from './paths.ts';

/** A project as one process sees it. */
export interface Project {
  readonly root: string;
  readonly store: Store;
  readonly env: NodeJS.ProcessEnv;
  /** Whom the log names for what is done through it. */
  readonly actor: string;
  readonly now: () => number;
}

function actorOf(env: NodeJS.ProcessEnv): string {
  if (isAgentShell(env)) return 'agent';
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return 'operator';
  }
}

export function openProject(cwd: string, env: NodeJS.ProcessEnv): Project {
  const root = requireRoot(cwd);
  return { root, store: openStore(root, env), env, actor: actorOf(env), now: Date.now };
}

export const stampOf = ({ now, actor, store: { machine } }: Project): Stamp => ({
  at: now(),
  actor,
  ...(machine && { machine }),
});
