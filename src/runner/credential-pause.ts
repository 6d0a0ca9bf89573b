import { ifReadable } from '../errors.ts';
import { loadConfig } from '../project/config.ts';
import type { Project } from '../project/open-project.ts';
import { credentialPause } from '../steps/publish.ts';
import type { Pause } from '../store/runners.ts';

/** The pause that stands from a runner's start for as long as it lacks a credential, with or without work. */
export const lackOfCredentials = ({ root, env }: Project): Pause | undefined =>
  ifReadable(() => credentialPause(loadConfig(root), env));
