// What the run and the sync share. Each call does one thing and records it, so any of them can be the first after a crash.

import { existsSync } from 'node:fs';
import { runGateChecks } from '../../gates/run-gate-checks.ts';
import {
  commandsOf,
  type FailedCheck,
  type Loop,
  loopOf,
  type Phase,
  type SpecRun,
} from '../../pipeline/spec-run.ts';
import { agentOf, gistOf } from '../../pipeline/spec-run-events.ts';
import { type Surfaces, surfaces } from '../../policy/tiers.ts';
import { stampOf } from '../../project/open-project.ts';
import { readTier } from '../../project/read-tier.ts';
import { openAsk } from '../../store/asks.ts';
import { type TurnAskData, turnPrefix } from '../../store/item-asks.ts';
import { type ApprovedSpec, approvedSpec } from '../../store/specs.ts';
import { hashOf } from '../../text/hash.ts';
import { type Clone, type CloneState, commitAll, saveClone } from '../../workspace/clone.ts';
import { openRepository } from '../../workspace/repository.ts';
import type { Job } from '../job.ts';
import { kickoffObstacle } from './kickoff.ts';
import { cloneOf, homeIn, place, prepare, recordRun, sweepClone } from './run-clone.ts';
import { reasonWith } from './run-prompt.ts';
import { takeOver } from './run-take-over.ts';
import { takeTurn } from './run-turn.ts';

export interface SpecJob extends Job {
  readonly spec: ApprovedSpec;
  readonly run: SpecRun;
  readonly clone: Clone;
}

/** Read at each use, since a tier that is lowered applies at once. */
export const gatesOf = ({ project }: Job): Surfaces => surfaces[readTier(project.root, project.env).tier];

export async function failuresIn(
  { project, item, spec, signal }: SpecJob,
  clone: Clone,
): Promise<FailedCheck[]> {
  const setting = { root: project.root, env: project.env, workspace: clone.folder, spec: item.id };
  const results = await runGateChecks(setting, {
    cwd: homeIn(clone),
    commands: commandsOf(spec.commands),
    signal,
  });
  return results.flatMap(({ command, passed, output }) =>
    passed ? [] : { command, output: output.slice(-4000) },
  );
}

/** Where no commit needs a person, moai commits what an agent has left. */
export async function commitLeftovers({ clone }: SpecJob, subject: string): Promise<CloneState> {
  await commitAll(clone, subject);
  return saveClone(clone);
}

export const uncommittedReason = ({ uncommitted }: CloneState): string =>
  reasonWith('Some work is not committed.', uncommitted.join('\n'));

export const sendBack = (
  job: SpecJob,
  { tree, uncommitted }: CloneState,
  reasons: readonly string[],
  forGoal = false,
) =>
  recordRun(job, {
    is: 'sent-back',
    unmet: reasons.join('\n\n'),
    files: hashOf(tree, ...uncommitted),
    forGoal,
  });

function askForTurn({ project, item, spec }: SpecJob, { phase, turns, unmet = '' }: Loop) {
  const agent = agentOf[phase];
  return openAsk<TurnAskData>(
    project.store,
    {
      kind: 'turn',
      subject: turnPrefix(item.id) + item.turn,
      title: `${spec.id}: turn ${turns + 1} of the ${agent}. ${gistOf(unmet)}`,
      effect: `Approving sends the ${agent} back to work, once. Rejecting holds the SPEC.`,
      exhibits: [{ heading: 'What is not finished', format: 'text', text: unmet }],
      cautions: [],
      item: item.id,
      data: { item: item.id, turn: item.turn },
    },
    stampOf(project),
  );
}

/** `judge` is given each turn that has ended. It records where the SPEC goes from there. */
export async function advance(
  job: Job,
  phase: Phase,
  judge: (job: SpecJob, state: CloneState) => Promise<unknown>,
): Promise<unknown> {
  const { project, item, config } = job;
  const obstacle = kickoffObstacle(job);
  const spec = await approvedSpec(project.store, item);
  if (obstacle || !spec) return job.record([obstacle ?? { type: 'unapproved', why: 'It is not approved.' }]);
  if (config.agent === 'none') {
    const reason = `With "agent: none" there is no coder. Set "agent: claude" in pipeline.yaml, then run "moai requeue ${item.id}".`;
    return job.record([{ type: 'blocked', reason }]);
  }
  const run = item.spec?.run;
  if (!run) return place(job, spec.id);

  const clone = cloneOf(project, await openRepository(project.root, project.env), run);
  sweepClone(project.root, clone);
  const { machine } = project.store;
  if (machine && run.machine !== machine) return takeOver(job, clone, spec, machine);
  const approval = hashOf(JSON.stringify(item.kickoff));
  if (run.preparedFor !== approval || !existsSync(clone.folder)) return prepare(job, clone, spec, approval);

  const specJob = { ...job, spec, run, clone };
  const loop = loopOf(run, phase);
  if (loop.state === 'stopped') return judge(specJob, await saveClone(clone));
  // The runner may have died after its agent's last commit.
  if (loop.state === 'working') await saveClone(clone);
  const isFurther = loop.state === 'due' && loop.turns > 0;
  if (isFurther && !loop.approved && gatesOf(job).commitGate === 'on') return askForTurn(specJob, loop);
  return takeTurn(specJob, loop);
}
