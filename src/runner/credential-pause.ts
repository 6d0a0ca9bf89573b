import { MoaiError } from '../errors.ts';
import { loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { credentialPause } from '../steps/publish.ts';
import type { Pause } from '../store/runners.ts';

/** The pause that stands from a runner's start for as long as it lacks a credential, with or without work. */
export function lackOfCredentials({ root, env }: Project): Pause | undefined {
  try {
    return credentialPause(loadConfig(root), env);
  } catch (error) {
    // A broken configuration has a pause of its own.
    if (error instanceof MoaiError) return undefined;
    throw error;
  }
}
