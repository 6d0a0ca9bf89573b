// The figures. docs/stats.md defines each; one that has no data is null.
import type { Fact, Ledger, Trial, Wait } from './ledger.ts';
import { specType } from './spec.ts';

const defaultDays = 30;
export const dayMs = 86_400_000;
const mostPeriods = 15;

export interface Rate {
  readonly passed: number;
  readonly of: number;
  readonly rate: number | null;
}

export interface Stats {
  readonly days: number;
  readonly type: string | null;
  readonly firstPass: Rate;
  /** Periods of `periodDays`, the oldest first. The last ends now. */
  readonly trend: readonly Rate[];
  readonly periodDays: number;
  readonly failing: readonly { readonly item: string; readonly drafts: number }[];
  readonly repairs: Rate;
  readonly cost: {
    readonly usd: number;
    readonly published: number;
    readonly perPublishedUsd: number | null;
  };
  readonly waiting: {
    readonly closed: number;
    readonly medianMs: number | null;
    readonly longestMs: number | null;
    readonly totalMs: number;
    readonly open: number;
    readonly oldestOpenMs: number | null;
  };
}

export interface StatsQuery {
  readonly days?: number;
  readonly type?: string;
}

function rateOf(trials: readonly Trial[]): Rate {
  const passed = trials.filter(trial => trial.passed).length;
  return { passed, of: trials.length, rate: trials.length > 0 ? passed / trials.length : null };
}

function trendOf(trials: readonly Trial[], days: number, periodDays: number, now: number): Rate[] {
  const periods = Array.from({ length: Math.ceil(days / periodDays) }, (): Trial[] => []);
  for (const trial of trials)
    periods[Math.floor(Math.max(0, now - trial.at) / (periodDays * dayMs))]?.push(trial);
  return periods.reverse().map(rateOf);
}

function failingOf(faults: Ledger['faults']): Stats['failing'] {
  const drafts = new Map<string, Set<number>>();
  for (const { name, item } of faults) drafts.set(name, (drafts.get(name) ?? new Set<number>()).add(item));
  return [...drafts]
    .map(([item, ids]) => ({ item, drafts: ids.size }))
    .sort((a, b) => b.drafts - a.drafts || (a.item < b.item ? -1 : 1));
}

function waitingOf(waits: readonly Wait[], since: number, now: number): Stats['waiting'] {
  const lengths = Float64Array.from(
    waits.flatMap(({ at, until }) => (until !== undefined && until > since ? Math.max(0, until - at) : [])),
  ).sort();
  const middle = (lengths.length - 1) / 2;
  const [low, high] = [lengths[Math.floor(middle)], lengths[Math.ceil(middle)]];
  const open = waits.filter(({ until }) => until === undefined);
  return {
    closed: lengths.length,
    medianMs: low === undefined || high === undefined ? null : (low + high) / 2,
    longestMs: lengths.at(-1) ?? null,
    totalMs: lengths.reduce((sum, ms) => sum + ms, 0),
    open: open.length,
    oldestOpenMs: open.length > 0 ? open.reduce((most, { at }) => Math.max(most, now - at), 0) : null,
  };
}

export function statsOf(ledger: Ledger, { days = defaultDays, type }: StatsQuery, now: number): Stats {
  const since = now - days * dayMs;
  const chosen = <T extends Fact>(facts: readonly T[]) =>
    facts.filter(fact => fact.at > since && (type ? fact.type === type : fact.type !== specType));
  const firstReviews = chosen(ledger.firstReviews);
  const periodDays = Math.ceil(days / mostPeriods);
  const usd = Number(
    chosen(ledger.costs)
      .reduce((sum, cost) => sum + cost.usd, 0)
      .toFixed(6),
  );
  const published = chosen(ledger.published).length;
  return {
    days,
    type: type ?? null,
    firstPass: rateOf(firstReviews),
    trend: trendOf(firstReviews, days, periodDays, now),
    periodDays,
    failing: failingOf(chosen(ledger.faults)),
    repairs: rateOf(chosen(ledger.repairs)),
    cost: { usd, published, perPublishedUsd: published > 0 ? usd / published : null },
    waiting: waitingOf(type ? ledger.waits.filter(wait => wait.type === type) : ledger.waits, since, now),
  };
}
