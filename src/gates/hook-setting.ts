/** Where a hook is answered. */
export interface HookSetting {
  /** The project's real path. */
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
  /** The agent's own clone or scratch folder, if it has one. */
  readonly workspace?: string;
  /** `root` is only a folder, with no configuration to read. */
  readonly noProject?: boolean;
}
