import { expect, test } from 'vitest';
import { paths } from '../../src/project/paths.ts';
import { readTier } from '../../src/project/read-tier.ts';
import { tierFromFlag } from '../../src/project/tier-flag.ts';
import { scratch } from '../support/scratch.ts';

const project = (value: string) => scratch({ [paths.workflow]: `workflow:\n    autonomy_tier: ${value}\n` });

test('with no project and no variable, the tier is semi-auto with every gate closed', () => {
  expect(readTier(undefined, {})).toEqual({
    tier: 'semi-auto',
    requested: 'semi-auto',
    source: 'default',
    surfaces: { defaultMode: 'default', syncGate: 'block', commitGate: 'on', supervision: 'block' },
  });
});

test.each([
  [' Semi-Auto\n', 'automatic', 'semi-auto', 'environment'],
  ['  ', '" AUTOMATIC "', 'automatic', 'file'],
  ['', '', 'semi-auto', 'default'],
  ['', '" "', 'semi-auto', 'default'],
])('the variable %j and the file value %j give %s from the %s', (variable, value, tier, source) => {
  const reading = readTier(project(value), { HOME: scratch(), MOAI_AUTONOMY_TIER: variable });
  expect(reading).toMatchObject({ tier, source });
  expect(reading.warning).toBeUndefined();
});

test('a bad variable gives semi-auto and a warning, not the higher tier of the file', () => {
  const reading = readTier(project('automatic'), { MOAI_AUTONOMY_TIER: 'semi' });
  expect(reading.tier).toBe('semi-auto');
  expect(reading.warning).toMatch(/MOAI_AUTONOMY_TIER is "semi".*semi-auto, automatic, fully-autonomous/);
});

test.each([
  ['workflow:\n  autonomy_tier: yolo\n', ':2: workflow.autonomy_tier is "yolo"'],
  ['workflow:\n  autonomy_tier: [automatic]\n', ':2: workflow.autonomy_tier is ["automatic"]'],
  ['workflow:\n  autonomy_tier:automatic\n', ':2: "autonomy_tier: ..." was expected'],
  ['workflow:\n  autonomy_tier: automatic\n\tx: 1\n', ':3: This is not valid YAML'],
  ['\0', ' is not UTF-8 text'],
])('the file %j gives semi-auto and a warning', (text, warning) => {
  const reading = readTier(scratch({ [paths.workflow]: text }), {});
  expect(reading.tier).toBe('semi-auto');
  expect(reading.warning).toContain(paths.workflow + warning);
});

test.each([
  [undefined, 'sandbox'],
  ['0', 'sandbox'],
  [' Yes ', 'MOAI_DISABLE_BYPASS_PERMISSIONS_MODE'],
])('with the switch at %j, fully-autonomous runs as automatic and names the %s', (value, cause) => {
  expect(
    readTier(project('fully-autonomous'), { HOME: scratch(), MOAI_DISABLE_BYPASS_PERMISSIONS_MODE: value }),
  ).toMatchObject({
    tier: 'automatic',
    requested: 'fully-autonomous',
    reason: expect.stringContaining(cause),
    surfaces: { defaultMode: 'acceptEdits', syncGate: 'advisory', commitGate: 'off', supervision: 'block' },
  });
});

test('a flag is read like the variable, but a bad one is refused, naming the three', () => {
  expect(tierFromFlag(' Ａutomatic ')).toBe('automatic');
  expect(() => tierFromFlag('auto')).toThrow('semi-auto, automatic, fully-autonomous');
});

test.each(['.claude/settings.json', '.claude/settings.local.json', 'home/.claude/settings.json'])(
  "Claude Code's own switch in %s is a manager's switch",
  path => {
    const root = scratch({ [path]: '{"permissions": {"disableBypassPermissionsMode": "disable"}}' });
    const reading = readTier(root, { HOME: `${root}/home`, MOAI_AUTONOMY_TIER: 'fully-autonomous' });
    expect(reading.reason).toContain(`${path} sets disableBypassPermissionsMode`);
  },
);
