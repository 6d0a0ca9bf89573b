/** A tool call, as Claude Code reports it. */
export interface ToolCall {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  /** Where the agent's shell stands. */
  readonly cwd: string;
}

/** A permission rule from the user's Claude Code settings, such as `Bash(npm publish *)`. */
export interface UserRule {
  readonly text: string;
  /** The folder that a path with one leading slash starts from. */
  readonly base: string;
}

/** The guard's only way to the disk, so that it does no I/O of its own. Paths are absolute, with no `.` or `..`. */
export interface DiskView {
  /** Where a path leads through links, even if its last parts do not exist yet. */
  readonly realPath: (path: string) => string;
  /** A folder's entries, for expanding a glob. Empty if it is no folder. */
  readonly entries: (folder: string) => readonly string[];
  /** Whether the repository that holds a folder is sure to have this local branch. */
  readonly hasBranch: (folder: string, name: string) => boolean;
}

/** All that the guard knows of the world. Paths are absolute and real. */
export interface GuardContext extends DiskView {
  readonly root: string;
  readonly home: string;
  /** The agent's own clone or scratch folder, if it has one. It writes nowhere else in the project. */
  readonly workspace?: string;
  /** Files and folders that agents may not change, beyond those that every project has. */
  readonly constitution: readonly string[];
  /** Folders that moai publishes to. */
  readonly destinations: readonly string[];
  /** The folder of this moai's own scripts, so that they are known under any name. */
  readonly installation?: string;
  readonly deny: readonly UserRule[];
  readonly ask: readonly UserRule[];
}

export type Ruling =
  | { readonly decision: 'none' }
  | {
      readonly decision: 'deny' | 'ask';
      readonly rule: string;
      /** For the agent and the person alike: why, and what to do instead. */
      readonly reason: string;
      /** The only objection is a user's ask rule that names a whole tool, such as `WebFetch`. */
      readonly toolWide?: boolean;
    };
