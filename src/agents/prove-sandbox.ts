import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { findClaude } from '../claude/find-claude.ts';
import type { Failure } from '../claude/launch-options.ts';
import { steering } from '../claude/rehearsal.ts';
import { textsAt } from '../claude/sandbox-settings.ts';
import { readSettingsFile, sectionOf } from '../claude/settings-file.ts';
import { managedSettings } from '../claude/settings-places.ts';
import { requireGatedVersion } from '../claude/version.ts';
import { MoaiError } from '../errors.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { paths } from '../project/paths.ts';
import { bypassObstacle, changedSince } from '../project/proof.ts';
import { factsOf } from '../project/proof-facts.ts';
import { readProof, writeProof } from '../project/proof-file.ts';
import { readTier } from '../project/read-tier.ts';
import { type Obstacle, sandboxObstacle } from '../workspace/sandbox-support.ts';
import type { Probe } from './probes.ts';
import { type ProbeOptions, runProbes } from './run-probes.ts';

export interface Trial {
  readonly probes: readonly Probe[];
  /** Why it proved nothing. */
  readonly obstacle?: Obstacle;
}

/** No probe can show these, since each names a program of its own. */
function exemptions(): Obstacle | undefined {
  const exempts = (path: string) => textsAt(sectionOf(readSettingsFile(path), 'sandbox'), 'excludedCommands');
  const path = managedSettings().find(each => exempts(each).length > 0);
  if (!path) return undefined;
  return { cause: `${path} lets commands run outside the sandbox`, fix: 'Ask your administrator.' };
}

async function steered(env: NodeJS.ProcessEnv, { signal }: ProbeOptions): Promise<Obstacle | undefined> {
  const cause = await steering({ env, signal });
  return cause ? { cause, fix: 'Ask your administrator.' } : undefined;
}

function obstacleIn(probes: readonly Probe[], failure: Failure | undefined): Obstacle | undefined {
  if (failure) return { cause: 'Claude Code did not finish the sandbox proof', fix: failure.message };
  const failed = probes.find(probe => !probe.passed);
  if (!failed) return undefined;
  return {
    cause: `the sandbox proof could not show that ${failed.name} (${failed.detail})`,
    fix: 'Look for managed settings or a wrapper around "claude" that change the sandbox, then run "moai sandbox verify".',
  };
}

async function experiment(project: Project, options: ProbeOptions): Promise<Trial> {
  const { root, env } = project;
  const certain = bypassObstacle(root, env);
  if (certain) return { probes: [], obstacle: certain };
  // Read first, so that a change during the probes makes the proof stale.
  const facts = factsOf(root, env);
  const version = await requireGatedVersion(findClaude(env), env);
  const known = sandboxObstacle(env) ?? exemptions() ?? (await steered(env, options));
  const { probes, failure } = known ? { probes: [], failure: undefined } : await runProbes(project, options);
  options.signal?.throwIfAborted();
  const obstacle = known ?? obstacleIn(probes, failure);
  writeProof(root, env, { facts, version, at: new Date(project.now()).toISOString(), failure: obstacle });
  return { probes, obstacle };
}

/** Makes the proof, and records and logs how it went. Throws if it is aborted, and then changes nothing. */
export async function proveSandbox(project: Project, options: ProbeOptions = {}): Promise<Trial> {
  const trial = await experiment(project, options).catch((error): Trial => {
    if (!(error instanceof MoaiError) || options.signal?.aborted) throw error;
    rmSync(join(project.root, paths.proof), { force: true });
    return { probes: [], obstacle: { cause: 'the sandbox proof could not be made', fix: error.message } };
  });
  const { obstacle } = trial;
  const text = obstacle
    ? `The sandbox is not proven: ${obstacle.cause}. ${obstacle.fix}`
    : 'The sandbox proof passed.';
  await project.store.commit({ events: [{ ...stampOf(project), kind: 'tier', text }] });
  return trial;
}

/** Before a launch at fully-autonomous: makes the proof again if anything that it names has changed. */
export async function renewProof(project: Project, options: ProbeOptions): Promise<void> {
  const { root, env } = project;
  const proof = readProof(root, env);
  if (!proof || readTier(root, env).requested !== 'fully-autonomous' || bypassObstacle(root, env)) return;
  const isStale =
    changedSince(proof, root, env) || proof.version !== (await requireGatedVersion(findClaude(env), env));
  if (isStale) await proveSandbox(project, options);
}
