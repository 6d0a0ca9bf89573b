import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MoaiError } from '../../src/errors.ts';
import { afterDecision } from '../../src/pipeline/decisions.ts';
import { currentVersion, newItem } from '../../src/pipeline/item.ts';
import { enter } from '../../src/pipeline/moves.ts';
import { nextStep } from '../../src/pipeline/next-step.ts';
import { afterStep } from '../../src/pipeline/step-events.ts';

const version = content => ({ name: 'spec.md', title: 'A', draft: content, images: [], content, by: 'plan' });
const start = newItem(
  { id: 1, type: 'spec', createdAt: 0, article: 1, source: { path: 'a', content: '' }, spec: { id: '' } },
  version('request'),
);
const fresh = item => version(`v${item.versions.length}`);
const basis = item => ({ content: currentVersion(item).content, judge: 'j' });
const offer = item => ({ ...basis(item), destinations: [], cautions: [] });
const terms = item => ({ content: basis(item).content, commands: { setup: [], checks: [], acceptance: [] } });
const findings = [{ item: 'clarity', message: 'Vague.' }];
const kickoff = item => ({ type: 'asked', kind: 'kickoff', offer: offer(item), terms: terms(item) });
const approve = back => item => ({
  type: 'approve',
  request: `1-${item.requestsMade - back}`,
  by: 'ann',
  at: 7,
});

/** Any report may come at any stage at which a step is due, including those that its step never makes. */
const reports = [
  item => ({ type: 'planned', id: 'SPEC-A-001', path: 'a', version: fresh(item), actor: 'planner' }),
  item => ({ type: 'adopted', version: fresh(item), content: 'x' }),
  item => ({ type: 'replaced', version: fresh(item), replaced: [] }),
  item => ({ type: 'repaired', version: fresh(item), additions: [], dropped: 0, actor: 'fixer' }),
  item => ({ type: 'passed', basis: basis(item), text: 'PASS', actor: 'auditor' }),
  item => ({ type: 'asked', kind: 'publish', offer: offer(item) }),
  () => ({ type: 'failed', findings, hasFixer: true, actor: 'auditor' }),
  () => ({ type: 'blocked', reason: 'x' }),
  () => ({ type: 'errored', message: 'x' }),
  ...['voided', 'unapproved', 'forgiven', 'crashed'].map(type => () => ({ type, why: 'x' })),
  ...Array(5).fill(kickoff),
];

const decisions = [
  ...[0, 0, 0, 0, 1].map(approve),
  item => ({ type: 'reject', request: `1-${item.requestsMade}`, note: 'No', hasFixer: true }),
  item => ({ type: 'edit', version: fresh(item), base: item.versions.length }),
  item => ({ type: 'resubmit', version: fresh(item), path: 'a', byAgent: true }),
  () => ({ type: 'override', note: 'x' }),
  ...['requeue', 'requeue', 'quarantine', 'discard', 'restore'].map(type => () => ({ type })),
];

function move(item, byPerson, pick) {
  const options = nextStep[item.stage] && !byPerson ? reports : decisions;
  const event = options[pick % options.length](item);
  try {
    return {
      event,
      next: (options === reports ? afterStep(item, event, 0) : afterDecision(item, event)).item,
    };
  } catch (error) {
    if (error instanceof MoaiError) return { next: item };
    throw error;
  }
}

const choice = fc.tuple(
  fc.nat(5).map(roll => roll === 0),
  fc.noBias(fc.nat()),
);

test("no sequence of events reaches running without a person's approval of that plan", () => {
  const waysIn = new Set();
  const property = fc.property(fc.array(choice, { minLength: 60, maxLength: 120 }), choices => {
    let item = start;
    let approved: string | undefined;
    for (const [byPerson, pick] of choices) {
      const { event, next } = move(item, byPerson, pick);
      if (event?.type === 'approve') approved = item.request.terms.content;
      if (['unapproved', 'voided', 'quarantine', 'discard'].includes(event?.type)) approved = undefined;
      if (next.stage === 'running') {
        expect(approved).toBe(currentVersion(next).content);
        expect(next.kickoff).toMatchObject({ content: approved, by: 'ann', at: 7 });
        if (item.stage !== 'running') waysIn.add(event.type);
      }
      expect(next.stage).not.toBe('scheduled');
      item = next;
    }
  });
  fc.assert(property, { seed: 6, numRuns: 600 });
  expect([...waysIn].sort()).toEqual(['approve', 'requeue']);
});

test.each(['running', 'syncing', 'done'])('a move to %s with no approval leads back to review', stage => {
  expect(enter({ ...start, spec: { id: 'SPEC-A-001' } }, stage).stage).toBe('reviewing');
});
