import { join } from 'node:path';
import { expect, test } from 'vitest';
import { showChanges } from '../../src/agents/show-commit.ts';
import { runGateChecks } from '../../src/gates/run-gate-checks.ts';
import { treeState } from '../../src/gates/tree-state.ts';
import { openGated } from '../support/gated.ts';

test('checks run again after a change to an untracked or ignored file, but not after a commit', async () => {
  const site = await openGated();
  const run = async () => {
    await runGateChecks(site, { cwd: site.root, commands: ['sh check.sh'] });
    return site.runs();
  };
  site.write({ '.gitignore': 'runs.log\nvendor/\n', 'vendor/deep/lib.js': '1' });
  expect([await run(), await run()]).toEqual([1, 1]);
  site.write({ 'new.js': '1' });
  expect(await run()).toBe(2);
  site.git('add', '-A');
  site.git('commit', '-q', '-m', 'Work');
  expect(await run()).toBe(2);
  site.write({ 'vendor/deep/lib.js': '2' });
  expect(await run()).toBe(3);
});

test("reading the tree and its diff runs nothing that the repository's configuration names", async () => {
  const site = await openGated();
  for (const key of ['core.fsmonitor', 'filter.x.clean', 'diff.x.textconv', 'diff.external']) {
    site.git('config', key, 'touch was-run; cat');
  }
  site.write({ '.gitattributes': '* filter=x diff=x\n', 'sub/keep': 'changed\n' });
  expect(await treeState(site, site.root)).toBeDefined();
  expect((await showChanges([join(site.root, 'sub')], site.env)).at(-1)?.text).toContain('+changed');
  expect(site.has('was-run')).toBe(false);
});
