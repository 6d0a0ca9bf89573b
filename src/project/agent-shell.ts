/** Whether this environment is an agent's. `CLAUDECODE` will not do: IDE terminals set it for people too. */
export const isAgentShell = (env: NodeJS.ProcessEnv): boolean =>
  Boolean(env.CLAUDE_CODE_CHILD_SESSION || env.MOAI_AGENT);
