import type { Store } from '../store/store.ts';

/** Where a hook is answered. */
export interface HookSetting {
  /** The project's real path. */
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
  /** The agent's own clone or scratch folder, if it has one. */
  readonly workspace?: string;
  /** The id of the item whose SPEC the agent works on. */
  readonly spec?: number;
  /** The launcher's. Without it, a gate that needs the store opens it. */
  readonly store?: Store;
  /** `root` is only a folder, with no configuration to read. */
  readonly noProject?: boolean;
  /** `root` is a worktree's copy of the project. The main checkout has the state, and answers for it. */
  readonly isCopy?: boolean;
  /** The session works elsewhere in the project's repository. */
  readonly besideProject?: boolean;
  /** The id that `moai claude` has given the session. */
  readonly session?: string;
  /** Aborts when the client no longer waits for the answer. */
  readonly signal?: AbortSignal;
}

export const hasOnlyGuard = ({ noProject, isCopy }: HookSetting): boolean => Boolean(noProject || isCopy);
