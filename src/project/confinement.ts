import { agentEnv } from '../claude/agent-env.ts';
import { findClaude } from '../claude/find-claude.ts';
import { loginVariables } from '../claude/sandbox-settings.ts';
import { cannotDo } from '../errors.ts';
import { findProgram } from '../system/find-program.ts';
import type { Confinement } from '../workspace/run-confined.ts';
import { openBounds } from './bounds.ts';
import { loadConfig } from './config.ts';
import { readProof } from './proof-file.ts';
import { readTier } from './read-tier.ts';

/** Claude Code has a ripgrep inside it. */
function ripgrepOf(env: NodeJS.ProcessEnv): Confinement['ripgrep'] {
  const own = findProgram('rg', env);
  if (own) return { command: own };
  try {
    return { command: findClaude(env), argv0: 'rg' };
  } catch (error) {
    throw cannotDo(
      'To confine a check, the sandbox needs ripgrep or Claude Code. Install either one.',
      error,
    );
  }
}

/** All that `runConfined` needs to know of a project, or of an agent's workspace in it. */
export function confinementOf(root: string, env: NodeJS.ProcessEnv, workspace?: string): Confinement {
  const secrets = [...loadConfig(root).secrets, ...loginVariables];
  const proof = readProof(root, env);
  return {
    ...openBounds(root, env, workspace),
    root: workspace ?? root,
    env: { ...agentEnv(env, { secrets }), MOAI_AGENT: '1' },
    // After a failed proof the project runs as automatic, which does without a sandbox.
    required: readTier(root, env).requested === 'fully-autonomous' && proof !== undefined && !proof.failure,
    ripgrep: ripgrepOf(env),
  };
}
