import { block, type HookAnswer, noObjection, tellPerson } from '../claude/hook-wire.ts';
import { readTier } from '../project/read-tier.ts';
import { countTurn, forgetLoop } from '../store/gate-loops.ts';
import { missingKickoff } from './kickoff-gate.ts';
import { failuresIn } from './run-condition.ts';
import { runGateChecks } from './run-gate-checks.ts';
import { conditionsOf, logGate, type Stopping } from './stopping.ts';
import { treeState } from './tree-state.ts';

const ceiling = 5;

/** Sends an implementing agent back while its conditions are unmet. `agent` names it within its session. */
export async function supervise(stopping: Stopping, agent: string): Promise<HookAnswer> {
  const { project, setting, session, spec, cwd, signal } = stopping;
  if (readTier(project.root, project.env).surfaces.supervision === 'dormant') return noObjection;
  // Before Kickoff it could not mend anything.
  if (spec && setting.spec !== undefined && missingKickoff(project, spec)) return noObjection;
  const commands = await conditionsOf(project, spec);
  const failures = failuresIn(await runGateChecks(setting, { cwd, commands, signal }));
  const loop = `supervision/${session}/${agent}`;
  if (!failures) {
    await forgetLoop(project.store, loop);
    return noObjection;
  }
  const state = (await treeState(setting, cwd))?.files;
  const turn = await countTurn(project.store, loop, { ceiling, state });
  if (typeof turn !== 'string') {
    return block(
      `The work is not complete until these pass (turn ${turn.turns} of ${ceiling}).\n\n${failures}`,
    );
  }
  const text = `An agent stopped with its conditions unmet, since ${turn}.`;
  await logGate(project, 'failed', text, spec?.id);
  return tellPerson(`${text}\n\n${failures}`);
}
