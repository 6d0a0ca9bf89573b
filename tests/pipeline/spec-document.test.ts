import fc from 'fast-check';
import { expect, test } from 'vitest';
import { acceptanceChecks, asCompleted, specHash } from '../../src/pipeline/spec-document.ts';
import { joinSpec, splitSpec } from '../../src/pipeline/spec-files.ts';
import { parseDraft } from '../../src/review/draft.ts';
import { loadRubric } from '../../src/review/rubric.ts';
import { runChecks } from '../../src/review/run-checks.ts';
import { specBundle } from '../../src/review/spec-shape.ts';
import { scratch } from '../support/scratch.ts';
import { planningFiles, specFiles } from '../support/specs.ts';

test('files come back from their document exactly, even those that hold marker lines', () => {
  const text = fc
    .array(fc.constantFrom('a', '\n', '\r\n', '\\', '<!-- moai file: plan.md -->', '<!-- moai file: x -->\n'))
    .map(parts => parts.join(''));
  const files = fc.record(
    { 'spec.md': text, 'plan.md': text, 'notes/a b.md': text },
    { requiredKeys: ['spec.md'], noNullPrototype: true },
  );
  fc.assert(
    fc.property(files, each => {
      expect(splitSpec(joinSpec(each))).toEqual(each);
    }),
    { seed: 6, numRuns: 2000 },
  );
});

test.each(['../up.md', '/etc/x', '.claude/settings.json', 'spec.md'])(
  'a marker for %s makes no file',
  name => {
    const document = `a\n<!-- moai file: ${name} -->\nb`;
    expect(splitSpec(document)).toEqual({ 'spec.md': document });
  },
);

test('the hash leaves out status, updated, progress.md and line ends, and nothing else', () => {
  const files = specFiles();
  const withSpec = (from, to) => specHash({ ...files, 'spec.md': files['spec.md'].replaceAll(from, to) });
  const same = [withSpec('draft', 'completed'), withSpec('2026-01-01', '2027-02-02'), withSpec('\n', '\r\n')];
  expect(new Set([...same, specHash({ ...files, 'progress.md': 'x' })])).toEqual(new Set([specHash(files)]));
  const others = [
    withSpec('Greeting', 'Hello'),
    withSpec('greet.\n', 'greet.\nstatus: x\n'),
    specHash({ ...files, 'design.md': '' }),
  ];
  expect(others).not.toContain(specHash(files));
});

test.each([
  'check: npm test',
  '  - check: `npm test`',
  '1. Check: `npm test` (fast)',
  '- [ ] **check:** `npm test`',
  '* **Check**: npm test\r',
  '> `check: npm test`',
  '- `check:` npm test',
  '```\ncheck：npm test\n```',
])('%j names a command', line => {
  expect(acceptanceChecks({ 'acceptance.md': `We check: nothing here.\n${line}\n` })).toEqual(['npm test']);
});

async function findingsOf(files) {
  const root = scratch(planningFiles);
  const bundle = specBundle(files);
  const input = {
    bundle,
    draft: parseDraft(bundle),
    rubric: loadRubric(root, 'rubrics/plan.md'),
    root,
    env: {},
  };
  return (await runChecks(input, 'SPEC-GREET-001')).map(({ item, message }) => `${item}: ${message}`);
}

test.each([
  '| REQ-001 | AC-001 |',
  '### REQ-002 Quiet\n\nREQ-002: It shall be quiet.\n\n- REQ-002a: It shall be very quiet.',
  '- REQ-AUTH-007 of SPEC-AUTH-001 still holds.',
  'Remove the TODO: marks, add ![a logo](logo.png), and find `[NEEDS CLARIFICATION: x]`.',
])('a plan with %j passes the machine checks', async more => {
  expect(await findingsOf(specFiles(undefined, more))).toEqual([]);
});

test.each([
  [specFiles(undefined, '- **REQ-003**: It shall wave.'), 'numbering: There is a REQ-003 but no REQ-002.'],
  [specFiles(undefined, '- REQ-001: It shall wave.'), 'numbering: REQ-001 is stated twice.'],
  [specFiles(undefined, '[NEEDS CLARIFICATION: whom?]'), 'clarification: A question is still open.'],
  [specFiles('SPEC-OTHER-001'), 'id: The id must be SPEC-GREET-001.'],
  [{ ...specFiles(), 'plan.md': ' \n' }, 'files: plan.md is missing or empty.'],
])('fault %# is found by machine', async (files, finding) => {
  expect(await findingsOf(files)).toEqual([expect.stringContaining(finding)]);
});

test.each([
  '---\nid: A\nstatus: draft\nupdated: 2020-01-01\n---\nstatus: body\n',
  '\ufeff---\r\nstatus: "draft"\r\nid: A\r\n---\r\n# A\r\n',
  '---\nid: A\n---',
])('marking %j as completed leaves the plan that was approved', text => {
  const marked = asCompleted(text, '2027-01-02');
  expect(marked).toMatch(/\nstatus: completed\r?\nupdated: 2027-01-02\r?\n---/);
  expect(specHash({ 'spec.md': marked })).toBe(specHash({ 'spec.md': text }));
  expect(asCompleted(marked, '2027-01-03')).toBe(marked);
});
