import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addSpec, newSpec } from '../../src/operator/spec.ts';
import { keepRunning } from '../support/accepted-site.ts';
import { openSite } from '../support/site.ts';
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
  console.log(screen.text());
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
  console.log(screen.text());
  screen.pause();
  await screen.press('y');
  await expect.poll(site.item).toMatchObject({ stage: 'running' });
});
