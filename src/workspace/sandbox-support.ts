// Whether this machine has a sandbox.
import { spawnSync } from 'node:child_process';
import { cannotDo } from '../errors.ts';
import type { Bounds } from '../policy/bounds.ts';
import { findProgram } from '../system/find-program.ts';
import { harmlessLine } from '../text/harmless.ts';

/** Why something cannot be had, as a clause, and what to do, as a sentence. */
export interface Obstacle {
  readonly cause: string;
  readonly fix: string;
}

const packages = { bwrap: 'bubblewrap', socat: 'socat' };

export const sandboxPrograms = Object.keys(packages);

/** Starts no process. */
export function missingSandbox(env: NodeJS.ProcessEnv): Obstacle | undefined {
  if (process.platform === 'darwin') return undefined;
  if (process.platform !== 'linux') {
    return { cause: 'Claude Code has no sandbox on this system', fix: 'Use Linux, macOS or WSL 2.' };
  }
  const missing = Object.entries(packages).flatMap(([program, name]) =>
    findProgram(program, env) ? [] : name,
  );
  if (missing.length === 0) return undefined;
  return {
    cause: `the sandbox needs ${missing.join(' and ')}`,
    fix: `Install ${missing.length > 1 ? 'them' : 'it'} ("sudo apt install ${missing.join(' ')}"), then run "moai sandbox verify".`,
  };
}

const trial = '--ro-bind / / --dev /dev --unshare-user --unshare-net --unshare-pid --proc /proc /bin/sh -c :';

const working = new Set<string>();

/** Also tries bubblewrap, which many containers hold but do not let start. */
export function sandboxObstacle(env: NodeJS.ProcessEnv): Obstacle | undefined {
  const missing = missingSandbox(env);
  const bwrap = process.platform === 'linux' && findProgram('bwrap', env);
  if (missing || !bwrap || working.has(bwrap)) return missing;
  const { status, stderr, error } = spawnSync(bwrap, trial.split(' '), {
    env: {},
    encoding: 'utf8',
    timeout: 30_000,
  });
  if (status === 0) {
    working.add(bwrap);
    return undefined;
  }
  return {
    cause: `bubblewrap cannot start (${harmlessLine(error?.message ?? (stderr.trim() || `exit code ${status}`))})`,
    fix: 'Let it make user namespaces, which AppArmor or a container may forbid, then run "moai sandbox verify".',
  };
}

/** The sandbox has no way to quote these characters, and drops in silence a bound that holds one. */
export function patternObstacle(paths: readonly string[]): Obstacle | undefined {
  const folder = paths.map(path => /^.*?[*?[\]][^/]*/s.exec(path)?.[0]).find(Boolean);
  if (!folder) return undefined;
  return {
    cause: `the sandbox takes * ? [ and ] in a path for a pattern, and so cannot protect ${folder}`,
    fix: 'Give it a name without them.',
  };
}

/** The same bounds, if the sandbox can keep every one of them. */
export function keepable<T extends Bounds>(bounds: T): T {
  const obstacle = patternObstacle([...bounds.writable, ...bounds.readOnly, ...bounds.hidden]);
  if (obstacle) throw cannotDo(`No check or agent with a shell can run: ${obstacle.cause}. ${obstacle.fix}`);
  return bounds;
}
