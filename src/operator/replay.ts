// A replay in two halves: the plan, which is free, and the reviews, which a person first agrees to pay for.
import { cannotDo } from '../errors.ts';
import { agreementOf, compared, type Outcome, type Replayed } from '../pipeline/replay.ts';
import type { Project } from '../project/open-project.ts';
import { Paused, Stopped } from '../steps/job.ts';
import type { Question } from '../steps/judging/ask-critic.ts';
import { type PastDraft, recheck, rehear } from '../steps/judging/rejudge.ts';
import { untilKilled } from '../steps/obey-kill.ts';
import { estimate } from '../steps/paid-launch.ts';
import { spentOn } from '../store/spend.ts';
import { type Choice, chooseDrafts, type ReplayQuery } from './replay-drafts.ts';

export interface ReplayPlan extends Omit<Choice, 'drafts'> {
  readonly checked: readonly { readonly past: PastDraft; readonly next: Outcome | Question }[];
  readonly reviews: number;
  readonly likelyUsd: number;
  /** Of today's budget. */
  readonly leftUsd: number;
  readonly commandsLeftOut: readonly string[];
}

export interface Replay extends Pick<ReplayPlan, 'mode' | 'types' | 'commandsLeftOut'> {
  readonly drafts: readonly Replayed[];
  readonly agreement: ReturnType<typeof agreementOf>;
  readonly costUsd: number;
  /** Why some drafts were skipped. */
  readonly stopped?: string;
}

export interface Watch {
  readonly signal: AbortSignal;
  readonly onProgress?: (done: number, of: number) => void;
}

const atOnce = 3;
const interrupted = 'It was interrupted.';

const isQuestion = (next: Outcome | Question): next is Question => 'critic' in next;

/** What the critic's last verdicts cost on average. */
async function usualUsd({ store }: Project): Promise<number | undefined> {
  const verdicts = await store.events({ kinds: ['passed', 'failed'], reverse: true, limit: 100 });
  const costs = verdicts.flatMap(({ actor, costUsd }) => (actor === 'critic' && costUsd ? costUsd : []));
  return costs.length > 0 ? costs.reduce((sum, usd) => sum + usd) / costs.length : undefined;
}

function checkAll(project: Project, drafts: readonly PastDraft[], { signal, onProgress }: Watch) {
  return untilKilled(project, async killed => {
    const either = AbortSignal.any([signal, killed]);
    const checked: ReplayPlan['checked'][number][] = [];
    for (const past of drafts) {
      either.throwIfAborted();
      checked.push({ past, next: await recheck(project, past, either) });
      onProgress?.(checked.length, drafts.length);
    }
    return checked;
  }).catch(error => {
    if (signal.aborted) throw cannotDo(`${interrupted} Nothing was spent.`);
    throw error instanceof Stopped ? cannotDo(error.message) : error;
  });
}

/** Runs the machine checks, so that the number of reviews is exact. */
export async function planReplay(project: Project, query: ReplayQuery, watch: Watch): Promise<ReplayPlan> {
  const { drafts, ...choice } = await chooseDrafts(project, query);
  const checked = await checkAll(project, drafts, watch);
  const questions = checked.map(({ next }) => next).filter(isQuestion);
  const usual = await usualUsd(project);
  const costs = questions.map(
    ({ config, bundle }) => usual ?? estimate({ config, bytes: bundle.draft.length }),
  );
  const budget = drafts[0]?.candidate.config.limits.dailyUsd ?? 0;
  return {
    ...choice,
    checked,
    reviews: questions.length,
    likelyUsd: costs.reduce((sum, usd) => sum + usd, 0),
    leftUsd: Math.max(0, budget - (await spentOn(project.store, project.now()))),
    commandsLeftOut: [...new Set(drafts.flatMap(({ candidate }) => candidate.commandsLeftOut))],
  };
}

/** What was heard before a stop is kept, since it was paid for. */
export async function runReplay(project: Project, plan: ReplayPlan, watch: Watch): Promise<Replay> {
  const { mode, types, commandsLeftOut, checked } = plan;
  const due = checked.flatMap(({ past, next }) => (isQuestion(next) ? { past, question: next } : []));
  const heard = new Map<PastDraft, Outcome>();
  let costUsd = 0;
  let stopped: string | undefined;

  async function hear({ past, question }: (typeof due)[number]) {
    try {
      if (watch.signal.aborted) throw new Stopped();
      const answer = await untilKilled(project, killed =>
        rehear(past, { ...question, signal: AbortSignal.any([watch.signal, killed]) }),
      );
      costUsd += answer.costUsd;
      heard.set(past, answer.outcome);
      watch.onProgress?.(heard.size, plan.reviews);
    } catch (error) {
      if (error instanceof Paused || error instanceof Stopped)
        stopped ??= watch.signal.aborted ? interrupted : error.message;
      else if (error instanceof Error) heard.set(past, { now: 'ERROR', reason: error.message });
      else throw error;
    }
  }

  async function work() {
    for (let job = due.shift(); job && stopped === undefined; job = due.shift()) await hear(job);
  }

  await Promise.all(Array.from({ length: atOnce }, work));
  const skipped: Outcome = { now: 'SKIPPED', reason: stopped ?? interrupted };
  const drafts = checked.map(({ past, next }) =>
    compared(past.precedent, past.version.title, isQuestion(next) ? (heard.get(past) ?? skipped) : next),
  );
  return { mode, types, commandsLeftOut, drafts, agreement: agreementOf(drafts), costUsd, stopped };
}
