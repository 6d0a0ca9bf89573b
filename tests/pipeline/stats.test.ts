import fc from 'fast-check';
import { expect, test } from 'vitest';
import { statsLines } from '../../src/operator/stats-text.ts';
import { enterInLedger, newLedger } from '../../src/pipeline/ledger.ts';
import type { LogEntry, LogKind } from '../../src/pipeline/log-entry.ts';
import { dayMs, type StatsQuery, statsOf } from '../../src/pipeline/stats.ts';
import { widthOf } from '../../src/text/width.ts';

const now = 100 * dayMs;
const hour = 3_600_000;
const types: Record<number, string> = { 8: 'post', 9: 'spec' };

const entry = (item: number | undefined, kind: LogKind, more: Partial<LogEntry> = {}): LogEntry => ({
  at: now - hour,
  actor: 'runner',
  text: '',
  version: 1,
  item,
  kind,
  ...more,
});
const failed = (item: number, ...names: string[]) =>
  entry(item, 'failed', { findings: names.map(name => ({ item: name, message: 'No.' })) });

function figures(entries: readonly LogEntry[], query: StatsQuery = {}) {
  const ledger = newLedger();
  for (const each of entries)
    enterInLedger(ledger, each, each.item ? (types[each.item] ?? 'blog') : undefined);
  return statsOf(ledger, query, now);
}

test('only the first review of a draft counts, on its own day, and a SPEC only when it is asked for', () => {
  const log = [
    entry(1, 'failed', { at: now - 40 * dayMs }),
    entry(1, 'passed'),
    entry(2, 'passed', { at: now - 3 * dayMs }),
    entry(2, 'rejected'),
    entry(3, 'error'),
    failed(3, 'tone'),
    entry(4, 'approved', { text: 'Approved request r1: a command' }),
    entry(8, 'approved', { text: 'Approved request 8-1, for out' }),
    entry(9, 'passed'),
  ];
  expect(figures(log).firstPass).toEqual({ passed: 2, of: 3, rate: 2 / 3 });
  expect(
    figures(log)
      .trend.slice(-3)
      .map(({ rate }) => rate),
  ).toEqual([null, 1, 0.5]);
  expect(figures(log, { days: 60, type: 'blog' }).firstPass).toMatchObject({ passed: 1, of: 3 });
  expect(figures(log, { type: 'spec' }).firstPass.of).toBe(1);
});

test('a rubric item counts once for each draft that failed it', () => {
  const log = [failed(1, 'tone', 'tone'), failed(1, 'tone', 'sources'), failed(2, 'sources', 'operator')];
  expect(figures(log).failing).toEqual([
    { item: 'sources', drafts: 2 },
    { item: 'tone', drafts: 1 },
  ]);
});

test('a repair worked if the next review passed with nobody stepping in', () => {
  const story = (item: number, ...kinds: LogKind[]) => kinds.map(kind => entry(item, kind));
  const log = [
    ...story(1, 'failed', 'repaired', 'failed', 'repaired', 'error', 'passed', 'approved'),
    ...story(2, 'failed', 'repaired', 'edited', 'passed'),
    ...story(3, 'failed', 'repaired'),
  ];
  expect(figures(log).repairs).toEqual({ passed: 1, of: 2, rate: 0.5 });
});

test('failures are paid for by what was published, once, and an article that was never reviewed is not counted', () => {
  const log = [
    entry(1, 'passed', { costUsd: 0.1 }),
    entry(1, 'published'),
    entry(1, 'published'),
    entry(2, 'error', { costUsd: 0.2 }),
    entry(2, 'failed', { costUsd: 0.3 }),
    entry(3, 'published'),
    entry(9, 'ran', { costUsd: 5 }),
  ];
  expect(figures(log).cost).toEqual({ usd: 0.6, published: 1, perPublishedUsd: 0.6 });
  expect(figures(log).firstPass.of).toBe(2);
});

test('a request waits until it leaves the inbox, however it does', () => {
  const ago = (hours: number) => ({ at: now - hours * hour });
  const log = [
    entry(1, 'asked', ago(10)),
    entry(2, 'asked', ago(10)),
    entry(3, 'asked', ago(10)),
    entry(undefined, 'asked', { ...ago(9), text: 'Request r1 waits: Proposal' }),
    entry(1, 'approved', ago(9)),
    entry(3, 'submitted', ago(8)),
    entry(2, 'submitted', { ...ago(8), version: 2 }),
    entry(undefined, 'approved', { ...ago(3), text: 'Approved, always, request r1: Proposal' }),
  ];
  expect(figures(log).waiting).toEqual({
    closed: 3,
    medianMs: 2 * hour,
    longestMs: 6 * hour,
    totalMs: 9 * hour,
    open: 1,
    oldestOpenMs: 10 * hour,
  });
});

test('any log gives a trend that adds up, and text that fits the console with no NaN in it', () => {
  const kinds = ['passed', 'failed', 'repaired', 'asked', 'approved', 'published', 'edited'] as const;
  const anyEntry = fc
    .tuple(fc.integer({ min: 1, max: 30 }), fc.constantFrom(...kinds), fc.nat(50 * 24), fc.nat(40))
    .map(([item, kind, hours, name]) => ({
      ...failed(item, `${'出典'.repeat(name)}x`),
      kind,
      at: now - hours * hour,
    }));
  fc.assert(
    fc.property(fc.array(anyEntry, { size: 'medium' }), fc.integer({ min: 1, max: 400 }), (log, days) => {
      const stats = figures(log, { days });
      expect(stats.trend.reduce((sum, { of }) => sum + of, 0)).toBe(stats.firstPass.of);
      const lines = statsLines(stats).map(({ label, text }) => label + text);
      expect(lines.length).toBeLessThanOrEqual(19);
      expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(78);
      expect(lines.join()).not.toMatch(/NaN|null|undefined|Infinity/);
    }),
    { seed: 7 },
  );
});
