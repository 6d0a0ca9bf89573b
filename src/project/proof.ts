// Whether fully-autonomous has been earned. Quick: it starts no process.
import { homeOf } from '../claude/settings-file.ts';
import { MoaiError } from '../errors.ts';
import { missingSandbox, type Obstacle, patternObstacle } from '../workspace/sandbox-support.ts';
import { bypassForbidden } from './manager-switch.ts';
import { factNames, factsOf } from './proof-facts.ts';
import { type Proof, readProof } from './proof-file.ts';

const verifyAgain = 'Run "moai sandbox verify".';

/** What no proof can cure. */
export function bypassObstacle(root: string | undefined, env: NodeJS.ProcessEnv): Obstacle | undefined {
  const forbidden = bypassForbidden(root, env);
  if (forbidden) return { cause: forbidden, fix: 'Only whoever set that can lift it.' };
  const missing = missingSandbox(env);
  if (missing) return missing;
  if (process.getuid?.() === 0) {
    return {
      cause: 'Claude Code refuses bypassPermissions as root, so there can be no sandbox proof',
      fix: 'Run "moai sandbox verify" as an ordinary user.',
    };
  }
  return patternObstacle([root ?? '', homeOf(env)]);
}

/** The first thing that the proof names and that is no longer so. */
export function changedSince(proof: Proof, root: string, env: NodeJS.ProcessEnv): string | undefined {
  const now = factsOf(root, env);
  return Object.entries(factNames).find(
    ([key]) => Reflect.get(now, key) !== Reflect.get(proof.facts, key),
  )?.[1];
}

function proofObstacle(root: string | undefined, env: NodeJS.ProcessEnv): Obstacle | undefined {
  const proof = root && readProof(root, env);
  if (!proof && env.MOAI_SANDBOX) {
    return {
      cause: 'the proof cannot be checked from inside the sandbox, which hides its key',
      fix: 'Outside it, "moai tier" shows the tier in force.',
    };
  }
  if (!root || !proof) return { cause: 'it needs a sandbox proof, and there is none', fix: verifyAgain };
  const changed = changedSince(proof, root, env);
  if (!changed) return proof.failure;
  return {
    cause: `${changed} has changed since the sandbox proof`,
    fix: 'It is made again before the next launch, or now by "moai sandbox verify".',
  };
}

/** Why fully-autonomous cannot be had now. */
export function autonomyObstacle(root: string | undefined, env: NodeJS.ProcessEnv): Obstacle | undefined {
  try {
    return bypassObstacle(root, env) ?? proofObstacle(root, env);
  } catch (error) {
    if (!(error instanceof MoaiError)) throw error;
    return { cause: 'the sandbox proof cannot be checked', fix: error.message };
  }
}
