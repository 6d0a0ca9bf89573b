// One turn of a SPEC's coder or syncer.
import { type CoderOutcome, runCoder } from '../../agents/coder.ts';
import { showCall } from '../../agents/show-call.ts';
import type { LaunchOptions } from '../../claude/launch-options.ts';
import { commandsOf, type Loop, type Phase } from '../../pipeline/spec-run.ts';
import { agentOf } from '../../pipeline/spec-run-events.ts';
import { spentOn } from '../../store/spend.ts';
import { saveClone } from '../../workspace/clone.ts';
import { acceptedSkill } from '../constitution/accepted-skill.ts';
import { requireUnkilled } from '../obey-kill.ts';
import { paidLaunch } from '../paid-launch.ts';
import { homeIn, recordRun, sweepClone } from './run-clone.ts';
import type { SpecJob } from './run-loop.ts';
import { promptFor } from './run-prompt.ts';

const skills: Readonly<Record<Phase, string>> = {
  run: '.claude/skills/run-spec/SKILL.md',
  sync: '.claude/skills/sync-spec/SKILL.md',
};

/** What a coder is taken to read, for the charge that stands if it is killed with moai, or before its first reply. */
const usualBytes = 50_000;

/** The commit gate, where it is on, asks whatever these rules allow. */
const allowedFor = ({ spec: { commands } }: SpecJob): string[] => [
  ...commandsOf(commands).map(command => `Bash(${command.replace(/[\\()*]/g, '\\$&')})`),
  'Bash(git add *)',
  'Bash(git commit *)',
];

/**
 * What one launch cost. A resumed session reports the total of all its launches, to a cent. A total that is lower than
 * before means that the session was killed before it could save its cost, and has counted from zero.
 */
const addedTo = (earlier: number, total: number): number =>
  total > earlier - 0.01 ? Math.max(0, total - earlier) : total;

async function launch(job: SpecJob, loop: Loop, systemPrompt: string, options: LaunchOptions) {
  const { project, item, clone } = job;
  const { session } = loop;
  const earlier = session?.costUsd ?? 0;
  let started = false;
  const outcome: CoderOutcome = await runCoder(
    {
      project,
      item: item.id,
      spec: item.id,
      cwd: homeIn(clone),
      workspace: clone.folder,
      prompt: promptFor(job, loop),
      systemPrompt,
      resume: session?.id,
      allow: allowedFor(job),
    },
    {
      ...options,
      onWait: job.onWait,
      async onSession(id) {
        started = true;
        await recordRun(job, { is: 'session', session: { ...session, id, costUsd: earlier } });
      },
    },
  );
  const total = outcome.costUsd;
  const isLost = !started && !outcome.ok && outcome.failure.kind === 'error';
  if (session && isLost) await recordRun(job, { is: 'session', session: undefined });
  if (!total) return outcome;
  const costUsd = addedTo(earlier, total);
  // An error is logged with its own cost. A launch that was stopped is logged with the end of its turn.
  const wasStopped = !outcome.ok && outcome.failure.kind !== 'error';
  const unloggedUsd = outcome.ok ? 0 : (session?.unloggedUsd ?? 0) + (wasStopped ? costUsd : 0);
  if (started)
    await recordRun(job, { is: 'session', session: { id: outcome.sessionId, costUsd: total, unloggedUsd } });
  return { ...outcome, costUsd };
}

/** Begins the turn that is due, or goes on with one that was cut short. */
export async function takeTurn(job: SpecJob, loop: Loop): Promise<unknown> {
  const { project, config, clone, signal } = job;
  const skill = acceptedSkill(job, skills[loop.phase], `${loop.phase}:${job.item.type}`);
  const { dailyUsd, coder } = config.limits;
  const left = dailyUsd - (await spentOn(project.store, project.now()));
  const limits = { ...config.limits, ...coder, launchUsd: Math.min(coder.launchUsd, Math.max(0.01, left)) };
  const paid = {
    project,
    config: { ...config, limits },
    role: agentOf[loop.phase],
    bytes: usualBytes,
    signal,
  };
  if (loop.state === 'due' && !(await recordRun(job, { is: 'turn-begun' }))) return undefined;

  const { value, costUsd } = await job.asAgent(onActivity =>
    paidLaunch({ ...paid, onActivity }, async options => {
      const outcome = await launch(job, loop, skill.prompt, options);
      // A turn that ends well is saved as it is judged. What cannot be saved now is still in the clone.
      sweepClone(project.root, clone);
      if (!outcome.ok) await saveClone(clone).catch(() => {});
      return outcome;
    }),
  );
  // An agent whose calls the kill switch denied would look like one that had finished.
  requireUnkilled(project);
  const refused = value.refused.map(call => showCall({ ...call, cwd: homeIn(clone) }, homeIn(clone)).title);
  return recordRun(job, { is: 'turn-ended', refused, costUsd: costUsd + (loop.session?.unloggedUsd ?? 0) });
}
