// The gates that need the store or the configuration. A hook loads this file only when one of them has work.
import {
  block,
  decideCall,
  type HookAnswer,
  type HookPayload,
  noObjection,
  tellPerson,
  textOf,
} from '../claude/hook-wire.ts';
import type { Trace } from '../policy/trace.ts';
import { killSwitch } from '../project/kill-switch.ts';
import { startsRunSpec } from './call-concerns.ts';
import { checkoutAt } from './checkout.ts';
import { reviewCommit } from './commit-gate.ts';
import { withGateProject } from './gate-project.ts';
import { goalReport, tryGoals } from './goals.ts';
import type { HookSetting } from './hook-setting.ts';
import { isImplementing } from './implementing.ts';
import { refuseBeforeKickoff, refuseRunSpec, specOfSession } from './kickoff-gate.ts';
import type { Stopping } from './stopping.ts';
import { supervise } from './supervision.ts';
import { syncGate } from './sync-gate.ts';

/** The client ends a command hook with SIGTERM, which would otherwise leave its checks running. */
function signalOf({ signal }: HookSetting): AbortSignal {
  if (signal) return signal;
  const ended = new AbortController();
  process.once('SIGTERM', () => ended.abort());
  return ended.signal;
}

async function kickoffRefusal(payload: HookPayload, setting: HookSetting, trace: Trace) {
  const { spec } = setting;
  const { skill, args = '' } = trace.call.input;
  if (startsRunSpec(trace.call)) {
    const given = `${String(skill).trim().replace(/^\S+/, '')} ${args}`;
    return withGateProject(setting, project => refuseRunSpec(project, setting, payload, given));
  }
  if (spec === undefined) return undefined;
  return withGateProject(setting, project => refuseBeforeKickoff(project, spec, trace));
}

/** Kickoff and the commit gate, for a call that the guard does not deny. */
export async function beforeCall(
  payload: HookPayload,
  setting: HookSetting,
  trace: Trace,
): Promise<HookAnswer> {
  const refusal = await kickoffRefusal(payload, setting, trace);
  if (refusal) return decideCall('deny', refusal);
  const review = await reviewCommit(trace, setting, signalOf(setting));
  if (!review) return noObjection;
  if ('denial' in review) return decideCall('deny', review.denial);
  const passed = review.results.map(({ command }) => `"${command}" passed.`);
  return decideCall(
    'ask',
    ['At this tier a person approves each commit.', ...passed, ...review.cautions].join(' '),
  );
}

export async function beforeRunSpec(payload: HookPayload, setting: HookSetting): Promise<HookAnswer> {
  const args = String(payload.command_args ?? '');
  const refusal = await withGateProject(setting, project => refuseRunSpec(project, setting, payload, args));
  return refusal ? block(refusal) : noObjection;
}

type Link = (stopping: Stopping) => Promise<HookAnswer>;

/** The first link that blocks ends the chain. What the others had to tell a person is kept. */
async function runChain(
  payload: HookPayload,
  setting: HookSetting,
  links: readonly Link[],
): Promise<HookAnswer> {
  // An agent that can change nothing is let go.
  if (killSwitch(setting.root, setting.env) || payload.permission_mode === 'plan') return noObjection;
  return withGateProject(setting, async project => {
    const stopping: Stopping = {
      project,
      setting: { ...setting, store: project.store },
      session: textOf(payload, 'session_id'),
      spec: await specOfSession(project, setting, payload),
      cwd: checkoutAt(setting, textOf(payload, 'cwd')),
      signal: signalOf(setting),
    };
    let answer = noObjection;
    for (const link of links) {
      const next = await link(stopping);
      const told = [answer, next].flatMap(each => each.systemMessage ?? []).join('\n\n');
      answer = told ? { ...next, ...tellPerson(told) } : next;
      if (answer.decision) break;
    }
    return answer;
  });
}

const goalGate: Link = async stopping => {
  const { project, setting, session, spec } = stopping;
  const scopes = [{ spec: spec?.id }, { session }, { session: setting.session }];
  const goals = await tryGoals(project, scopes, stopping);
  const reportOf = (isArmed: boolean) =>
    goals.flatMap(goal => ((goal.status === 'armed') === isArmed ? goalReport(goal) : [])).join('\n\n');
  const [unmet, ended] = [reportOf(true), reportOf(false)];
  return goals.length === 0 ? noObjection : { ...(unmet && block(unmet)), ...(ended && tellPerson(ended)) };
};

/** The top-level agent is supervised only in a session that was launched for a SPEC. */
export const atStop = (payload: HookPayload, setting: HookSetting): Promise<HookAnswer> =>
  runChain(payload, setting, [
    syncGate,
    async stopping => (setting.spec === undefined ? noObjection : supervise(stopping, 'top')),
    goalGate,
  ]);

/** A teammate meets both events under one id, so they share a count. */
export async function atAgentStop(payload: HookPayload, setting: HookSetting): Promise<HookAnswer> {
  if (!(await isImplementing(payload, setting))) return noObjection;
  const agent = String(payload.agent_id ?? payload.teammate_name);
  return runChain(payload, setting, [stopping => supervise(stopping, agent)]);
}
