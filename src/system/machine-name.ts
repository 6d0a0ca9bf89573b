import { hostname } from 'node:os';

/** What this machine is called among those that share a store. */
export const machineName = (env: NodeJS.ProcessEnv = process.env): string =>
  env.MOAI_MACHINE?.trim() || hostname();
