import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tiers } from '../../src/policy/tiers.ts';
import { paths } from '../../src/project/paths.ts';
import { readTier } from '../../src/project/read-tier.ts';
import { withTier, writeTier } from '../../src/project/write-tier.ts';
import { scratch } from '../support/scratch.ts';

const key = 'autonomy_tier: automatic';

test.each([
  ['', `workflow:\n  ${key}\n`],
  ['# note', `# note\nworkflow:\n  ${key}\n`],
  ['---\n', `---\nworkflow:\n  ${key}\n`],
  ['a: 1', `a: 1\nworkflow:\n  ${key}\n`],
  ['workflow: # note\nb: 1\n', `workflow: # note\n  ${key}\nb: 1\n`],
  ['workflow:\nb: 1\n', `workflow:\n  ${key}\nb: 1\n`],
  ['workflow:\n    a:   1 # note\n\nb: 1\n', `workflow:\n    a:   1 # note\n    ${key}\n\nb: 1\n`],
  ['workflow:\n    a:\n        b: 1\n', `workflow:\n    a:\n        b: 1\n    ${key}\n`],
  ['\ufeffworkflow:\r\n    a: 日本\r\n', `\ufeffworkflow:\r\n    a: 日本\r\n    ${key}\r\n`],
  ['workflow:\n  autonomy_tier: "semi-auto"  # note\n', `workflow:\n  ${key}  # note\n`],
  ['workflow:\n  autonomy_tier:\n  a: 1\n', `workflow:\n  ${key}\n  a: 1\n`],
  ['workflow:\n  autonomy_tier: # note\n', `workflow:\n  ${key} # note\n`],
  ['workflow:\n  autonomy_tier: |\n    x\n  a: 1\n', `workflow:\n  ${key}\n  a: 1\n`],
  ['workflow: {}\n', `workflow: {${key}}\n`],
  ['workflow: {a: 1}\n', `workflow: {${key}, a: 1}\n`],
  ['{}', `{"workflow": {${key}}}`],
])('setting the tier in %j leaves every other byte alone', (before, after) => {
  const root = scratch({ [paths.workflow]: before });
  writeTier(root, 'automatic');
  expect(readFileSync(join(root, paths.workflow), 'utf8')).toBe(after);
  expect(readTier(root, {}).tier).toBe('automatic');
});

test('a missing file is created, and nothing is left beside it', () => {
  const root = scratch();
  writeTier(root, 'automatic');
  expect(readTier(root, {})).toMatchObject({ tier: 'automatic', source: 'file' });
  expect(readdirSync(dirname(join(root, paths.workflow)))).toEqual(['workflow.yaml']);
});

test.each(['workflow: [1\n', 'workflow: fast\n', '- a\n', 'workflow: &w\n  a: 1\ncopy: *w\n'])(
  'a file that cannot take the key safely (%j) is refused and left as it is',
  before => {
    const root = scratch({ [paths.workflow]: before });
    expect(() => writeTier(root, 'automatic')).toThrow(paths.workflow);
    expect(readFileSync(join(root, paths.workflow), 'utf8')).toBe(before);
  },
);

test('a linked file stays a link and keeps its mode', () => {
  const root = scratch({ 'shared.yaml': 'a: 1\n', '.moai/config/sections/other.yaml': '' });
  chmodSync(join(root, 'shared.yaml'), 0o600);
  symlinkSync(join(root, 'shared.yaml'), join(root, paths.workflow));
  writeTier(root, 'automatic');
  expect(lstatSync(join(root, paths.workflow)).isSymbolicLink()).toBe(true);
  expect(statSync(join(root, 'shared.yaml')).mode & 0o777).toBe(0o600);
  expect(readTier(root, {}).tier).toBe('automatic');
});

test('whatever else the section holds, its lines survive and only the last tier counts', () => {
  const entries = [
    '',
    '# note',
    '    # note',
    '    a: 1 # note',
    '    b:\n        - x',
    '    c: |\n      x',
    '    d:',
  ];
  const tier = fc.constantFrom(...tiers);
  fc.assert(
    fc.property(
      fc.shuffledSubarray(entries),
      fc.constantFrom('\n', '\r\n'),
      tier,
      tier,
      (lines, end, a, b) => {
        const text = ['workflow:', ...lines, 'other: 1', ''].join('\n').replaceAll('\n', end);
        const result = withTier(withTier(Buffer.from(text), a), b).toString();
        expect(result.replace(new RegExp(` +autonomy_tier: ${b}${end}`), '')).toBe(text);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
