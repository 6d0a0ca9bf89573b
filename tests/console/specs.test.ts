import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addSpec, newSpec } from '../../src/operator/spec.ts';
import { keepRunning } from '../support/accepted-site.ts';
import { openSite } from '../support/site.ts';
import { implement, openSpecSite, write } from '../support/spec-runs.ts';
import { planningFiles, specFiles, under } from '../support/specs.ts';
import { keys, openScreen } from './screen.tsx';

async function waitingSpec() {
  const files = { ...planningFiles, ...under('a', specFiles()) };
  const site = await openSite({ files, config: 'checks: [npm test]', planner: () => ({ silent: true }) });
  await addSpec(site.project, join(site.root, 'a'));
  await site.run();
  return site;
}

test('the board shows how far each SPEC is, and what its agent is doing', async () => {
  const site = await waitingSpec();
  await newSpec(site.project, 'Wave');
  const screen = await openScreen(site.project);
  keepRunning(site);
  await screen.press('7');
  await screen.shows(/PLAN +AUDIT +KICKOFF +RUN +SYNC/);
  await screen.shows(/1 +✓ +✓ +you +· +· +SPEC-GREET-001 Greeting/);
  await screen.shows(/2 +now +· +· +· +· +Wave +[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏]/);
});

test('a plan is approved only with its commands on screen', async () => {
  const site = await waitingSpec();
  const screen = await openScreen(site.project);
  await screen.press('2');
  expect(screen.selected()).toMatch(/1-1 +kickoff/);
  screen.pause();
  await screen.press('a');
  await screen.shows('Read to its end first');
  await screen.press(keys.enter, 'G');
  for (const part of ['auditor: PASS', '$ npm test', '$ node greet.js'])
    expect(screen.text()).toContain(part);
  await screen.press('a');
  await screen.shows('Approve request 1-1, "SPEC-GREET-001 Greeting"?');
  screen.pause();
  await screen.press('y');
  await expect.poll(site.item).toMatchObject({ stage: 'running' });
});

test('a finished SPEC shows its failures and its diff, and is merged after a yes', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  site.play('coder', implement);
  site.play('syncer', [write('docs.test.js', 'process.exit(1);\n')]);
  await site.run();
  const screen = await openScreen(site.project, { height: 90 });
  await screen.press('7');
  expect(screen.selected()).toMatch(/(✓ +){5}SPEC-GREET-001.* done, 1 failed/);
  await screen.press(keys.enter);
  expect(screen.text()).toContain('! It failed: node --test');
  expect(screen.text()).toContain("│ +console.log('hello');");
  screen.pause();
  await screen.press('M');
  await screen.shows('Merge item 1');
  await screen.press(keys.enter);
  expect(site.has('greet.js')).toBe(false);
  await screen.press('M');
  screen.pause();
  await screen.press('y');
  await screen.shows('Merged moai/SPEC-GREET-001 into main.');
  expect(site.has('greet.js')).toBe(true);
  expect(screen.selected()).toContain('merged');
  expect(screen.footer()).not.toContain('merge');
});
