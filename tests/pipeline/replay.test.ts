import { expect, test } from 'vitest';
import type { LogEntry } from '../../src/pipeline/log-entry.ts';
import { cameAfter, enterInHistory, mostTelling, newHistory } from '../../src/pipeline/replay.ts';

const findings = (...names: string[]) => names.map(item => ({ item, message: 'No.' }));

function historyOf(...entries: (Pick<LogEntry, 'item' | 'kind'> & Partial<LogEntry>)[]) {
  const history = newHistory();
  for (const [at, entry] of entries.entries())
    enterInHistory(history, { at, seq: at + 1, actor: 'critic', text: '', version: 1, ...entry });
  return history;
}

test('only an override of every finding asks for a PASS, and the PASS that follows it is not the verdict', () => {
  const history = historyOf(
    { item: 1, kind: 'failed', actor: 'checks', findings: findings('ban') },
    { item: 1, kind: 'overridden', actor: 'ann', findings: findings('ban') },
    { item: 1, kind: 'passed' },
    { item: 2, kind: 'failed', findings: findings('tone', 'sources') },
    { item: 2, kind: 'overridden', actor: 'ann', findings: findings('tone') },
  );
  expect(mostTelling(history).map(({ item, was, person }) => [item, was, person])).toEqual([
    [1, 'FAIL', 'overridden'],
    [2, 'FAIL', undefined],
  ]);
});

test('an article is later work by when it came out or was recorded, whatever its id', () => {
  const history = historyOf(
    { item: 1, kind: 'passed' },
    { item: 2, kind: 'submitted' },
    { item: 3, kind: 'passed' },
    { item: 3, kind: 'published' },
    { item: 4, kind: 'failed', findings: findings('tone') },
    { item: 1, kind: 'published' },
    { item: 5, kind: 'submitted' },
  );
  const [verdict] = mostTelling(history);
  expect([1, 2, 3, 5].filter(article => verdict && cameAfter(history, article, verdict))).toEqual([1, 5]);
});
