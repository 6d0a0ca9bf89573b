import type { Probe } from '../agents/probes.ts';
import type { ProbeOptions } from '../agents/run-probes.ts';
import type { Project } from '../project/open-project.ts';
import { autonomyObstacle } from '../project/proof.ts';
import { sandboxObstacle } from '../workspace/sandbox-support.ts';

export interface Verification {
  readonly proven: boolean;
  /** Empty if they could not be started. */
  readonly probes: readonly Probe[];
  readonly reason?: string;
  readonly fix?: string;
}

export interface SandboxState {
  /** This machine has a sandbox, so agents get it at every tier. */
  readonly available: boolean;
  readonly proven: boolean;
  /** Why fully-autonomous cannot be had now, and what to install or run. */
  readonly reason?: string;
}

/** Proves the sandbox with the user's own `claude`, at no cost. Throws if it is aborted. */
export async function verifySandbox(project: Project, options: ProbeOptions = {}): Promise<Verification> {
  const { proveSandbox } = await import('../agents/prove-sandbox.ts');
  const { probes, obstacle } = await proveSandbox(project, options);
  if (!obstacle) return { proven: true, probes };
  return {
    proven: false,
    probes,
    reason: `The sandbox is not proven: ${obstacle.cause}.`,
    fix: obstacle.fix,
  };
}

export function sandboxState(root: string, env: NodeJS.ProcessEnv): SandboxState {
  const absent = sandboxObstacle(env);
  const obstacle = absent ?? autonomyObstacle(root, env);
  if (!obstacle) return { available: true, proven: true };
  const reason = `fully-autonomous is not available: ${obstacle.cause}. ${obstacle.fix}`;
  return { available: !absent, proven: false, reason };
}
