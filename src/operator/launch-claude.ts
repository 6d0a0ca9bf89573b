import { randomUUID } from 'node:crypto';
import { dialogHooks, printHooks } from '../agents/attended-hooks.ts';
import { withGates } from '../agents/gated-session.ts';
import type { Asker } from '../agents/permit.ts';
import { modeOf, watchMode } from '../agents/watch-mode.ts';
import { isAbove, refuseUngated } from '../claude/passed-arguments.ts';
import { withScratch } from '../claude/supervise.ts';
import { launchInTerminal } from '../claude/terminal-launch.ts';
import type { Ask } from '../pipeline/ask.ts';
import { acceptWhere } from '../project/accepted.ts';
import { takeSnapshot } from '../project/constitution-snapshot.ts';
import { keepFollowing } from '../project/follow-store.ts';
import { withKillSignal } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import { readAccepted } from '../store/constitution.ts';
import { announceSession } from '../store/sessions.ts';
import { closeSession, sweepSessions } from './close-sessions.ts';
import { requireSpec } from './show.ts';

export interface Visit {
  readonly args: readonly string[];
  /** The SPEC that the session is for, as it was typed. */
  readonly spec?: string;
  readonly cwd: string;
  readonly signal: AbortSignal;
  /** Given where the client shows no dialog: it hears of each request that waits. */
  readonly onAsk?: (ask: Ask) => void;
}

/** Runs Claude Code in this terminal, with the tier's mode and the gates. Returns its exit code. */
export async function visitClaude(
  project: Project,
  { args, spec, cwd, signal, onAsk }: Visit,
): Promise<number> {
  const { root, env, store } = project;
  // Its own id, since the client's changes with /clear and /resume.
  const sessionId = randomUUID().slice(0, 8);
  const item = spec === undefined ? undefined : await requireSpec(project, spec);
  const setting = { root, env, store, spec: item?.id, session: sessionId };
  const first = modeOf(setting);
  refuseUngated(args, first);
  await sweepSessions(project);
  // With nothing accepted, whatever this agent's scripts changed would later be taken as it stands.
  if (!(await readAccepted(store))?.knowsMachine) await acceptWhere(project, takeSnapshot(root), () => false);

  const { report, stop } = await announceSession(store, sessionId, project.now);
  const whileWaiting: Asker['whileWaiting'] = async (wait, { ask }) => {
    onAsk?.(ask);
    report(`waiting for an answer to ${ask.id}`);
    await wait().finally(() => report(undefined));
  };
  const asker = { project, setting, sessionId, whileWaiting, bypasses: first === 'bypassPermissions' };
  let lowered: string | undefined;
  const stopWatching = watchMode(store, setting, first, mode => {
    lowered = isAbove(first, mode) ? mode : undefined;
  });
  const stopFollowing = keepFollowing(project);
  const hooks = (onAsk ? printHooks : dialogHooks)(asker, { report, loweredTo: () => lowered });
  try {
    return await withKillSignal(setting, async killed => {
      killed.throwIfAborted();
      const code = await withScratch(scratch =>
        withGates({ setting, scratch, hooks, mode: first }, gating =>
          launchInTerminal({ gating, args, cwd, env, signal: AbortSignal.any([signal, killed]) }),
        ),
      );
      killed.throwIfAborted();
      return code;
    });
  } finally {
    stopWatching();
    stop();
    await stopFollowing();
    await closeSession(project, sessionId);
  }
}
