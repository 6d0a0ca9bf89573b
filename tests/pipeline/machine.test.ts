import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MoaiError } from '../../src/errors.ts';
import { afterDecision } from '../../src/pipeline/decisions.ts';
import { currentVersion, newItem } from '../../src/pipeline/item.ts';
import { nextStep } from '../../src/pipeline/next-step.ts';
import { afterStep } from '../../src/pipeline/step-events.ts';

const version = content => ({ name: 'a.md', title: 'A', draft: content, images: [], content, by: 'submit' });
const start = newItem(
  { id: 1, type: 'blog', createdAt: 0, article: 1, source: { path: 'a.md', content: 'v' } },
  version('v'),
);
const basis = item => ({ content: currentVersion(item).content, judge: 'j' });
const offer = item => ({ ...basis(item), destinations: ['out'], cautions: [] });
const fresh = item => version(`v${item.versions.length}`);
const findings = [{ item: 'sources', message: 'None.' }];
const anyStep = [
  () => ({ type: 'errored', message: 'x' }),
  () => ({ type: 'crashed' }),
  () => ({ type: 'blocked', reason: 'x' }),
];

/** What each step can report. */
const reports = {
  review: [
    () => ({ type: 'started' }),
    item => ({ type: 'replaced', version: fresh(item), replaced: [] }),
    () => ({ type: 'failed', findings, hasFixer: true, actor: 'critic' }),
    () => ({ type: 'failed', findings, hasFixer: true, actor: 'checks' }),
    item => ({ type: 'passed', basis: basis(item), text: 'PASS', actor: 'critic' }),
    item => ({ type: 'asked', kind: 'review', offer: offer(item) }),
  ],
  repair: [
    item => ({ type: 'repaired', version: fresh(item), additions: [], dropped: 0, actor: 'fixer' }),
    () => ({ type: 'repaired', additions: [], dropped: 0, actor: 'fixer' }),
  ],
  publish: [
    item => ({ type: 'asked', kind: 'publish', offer: offer(item) }),
    () => ({ type: 'voided', why: 'x' }),
    item => ({ type: 'outdated', version: fresh(item), why: 'x' }),
    item =>
      item.stage === 'publishing'
        ? { type: 'rested', waits: [] }
        : { type: 'sending', destination: 'out', send: { state: 'begun' } },
  ],
};

const decisions = [
  item => ({ type: 'approve', request: `1-${item.requestsMade}`, by: 'ann', at: 0 }),
  item => ({ type: 'approve', request: `1-${item.requestsMade - 1}`, by: 'ann', at: 0 }),
  item => ({ type: 'reject', request: `1-${item.requestsMade}`, note: 'No', hasFixer: true }),
  item => ({ type: 'edit', version: fresh(item), base: item.versions.length }),
  item => ({ type: 'resubmit', version: fresh(item), path: 'a.md', byAgent: true }),
  () => ({ type: 'override', note: 'x' }),
  ...['requeue', 'quarantine', 'discard', 'restore'].map(type => () => ({ type })),
];

function* history(choices) {
  let item = start;
  for (const [byPerson, pick] of choices) {
    const step = nextStep[item.stage];
    const options = step && !byPerson ? [...reports[step], ...reports[step], ...anyStep] : decisions;
    const event = options[pick % options.length](item);
    try {
      const next = (options === decisions ? afterDecision(item, event) : afterStep(item, event, 0)).item;
      yield { before: item, event, after: next };
      item = next;
    } catch (error) {
      if (!(error instanceof MoaiError)) throw error;
    }
  }
}

const choices = fc.array(
  fc.tuple(
    fc.nat(5).map(roll => roll === 0),
    fc.noBias(fc.nat()),
  ),
  { minLength: 40, maxLength: 80 },
);
const always = check =>
  fc.assert(
    fc.property(choices, picks => check([...history(picks)])),
    { seed: 2, numRuns: 400 },
  );

test('no history has a third repair without a requeue from quarantine', () =>
  always(moves => {
    let made = 0;
    for (const { before, event } of moves) {
      if (event.type === 'requeue' && before.stage === 'quarantined') made = 0;
      if (event.type === 'repaired') made += 1;
      expect(made).toBeLessThanOrEqual(2);
    }
  }));

test('an item is only ever on its way out with a PASS for its current bytes', () =>
  always(moves => {
    for (const { after } of moves.filter(move => nextStep[move.after.stage] === 'publish')) {
      expect(after.pass).toEqual(basis(after));
      if (after.approval) expect(after.approval.content).toBe(basis(after).content);
    }
  }));

test('a request is open exactly while the item waits, and is answered at most once', () =>
  always(moves => {
    for (const { after } of moves) expect(after.request !== undefined).toBe(after.stage === 'waiting');
    const answered = moves.flatMap(({ event }) => event.request ?? []);
    expect(new Set(answered).size).toBe(answered.length);
  }));

test('nothing moves a published item, no agent moves a quarantined one, and no version is dropped', () =>
  always(moves => {
    for (const { before, event, after } of moves) {
      expect(before.stage).not.toBe('published');
      if (before.stage === 'quarantined' && event.byAgent) expect(after.stage).toBe('quarantined');
      expect(after.versions.slice(0, before.versions.length)).toEqual(before.versions);
    }
  }));
