import { expect, test } from 'vitest';
import { defaultRules } from '../../src/policy/rules/defaults.ts';
import { judge, ruleOf, workspace } from './world.ts';

test.each(defaultRules)('$name decides its examples and leaves its near misses', rule => {
  const { matches, ignores, inWorkspace } = rule.examples();
  const ruling = (command: string) => judge(command, inWorkspace && { workspace });
  expect(matches.length * ignores.length).toBeGreaterThan(0);
  for (const command of matches)
    expect
      .soft(ruling(command), command)
      .toEqual({ decision: rule.decision, rule: rule.name, reason: rule.reason });
  for (const command of ignores) expect.soft(ruleOf(ruling(command)), command).not.toBe(rule.name);
});
