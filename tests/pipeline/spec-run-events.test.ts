import fc from 'fast-check';
import { expect, test } from 'vitest';
import { afterDecision } from '../../src/pipeline/decisions.ts';
import { type Item, newItem } from '../../src/pipeline/item.ts';
import { maxAlike, maxTurns } from '../../src/pipeline/spec-run.ts';
import { afterRunEvent, type RunEvent } from '../../src/pipeline/spec-run-events.ts';

const after = (item: Item, ...events: RunEvent[]) =>
  events.reduce((now, event) => afterRunEvent(now, event).item, item);

const fresh = newItem(
  { id: 1, type: 'spec', createdAt: 0, article: 1, source: { path: 'spec', content: 'a' } },
  { name: 'spec.md', title: 'Greeting', draft: 'a', images: [], content: 'a', by: 'submit' },
);

const kickoff = { content: 'a', commands: { setup: [], checks: [], acceptance: [] }, by: 'ann', at: 0 };

const running = after(
  { ...fresh, stage: 'running', kickoff, spec: { id: 'SPEC-GREET-001' } },
  { is: 'placed', branch: 'moai/a', folder: 'a', base: 'abc' },
);

/** Each turn leaves the next of these states of the files. */
function untilHeld(start: Item, states: readonly number[]) {
  let item = start;
  let turns = 0;
  while (item.stage === 'running') {
    const files = String(states[turns++]);
    item = after(
      item,
      { is: 'turn-begun' },
      { is: 'turn-ended', refused: [], costUsd: 0 },
      { is: 'sent-back', unmet: '"npm test" fails.\n    Expected 2', files },
    );
  }
  return { item, turns };
}

test('an agent is held at its ceiling or once nothing changes, and a requeue renews its whole allowance', () => {
  const states = fc.array(fc.nat(3), { minLength: maxTurns, maxLength: maxTurns });
  fc.assert(
    fc.property(states, each => {
      const stuck = new RegExp(`(.)\\1{${maxAlike - 1}}`).exec(each.join(''));
      const { item, turns } = untilHeld(running, each);
      expect(turns).toBe(stuck ? stuck.index + maxAlike : maxTurns);
      expect(item.reason).toMatch(/\. "npm test" fails\.$/);
      expect(untilHeld(afterDecision(item, { type: 'requeue' }).item, each).turns).toBe(turns);
    }),
    { seed: 6 },
  );
});

test('one approval is good for one turn', () => {
  const item = after(running, { is: 'turn-approved' }, { is: 'turn-begun' });
  expect(item.spec?.run?.loop).toMatchObject({ state: 'working', turns: 1, approved: false });
});
