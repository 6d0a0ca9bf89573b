import { expect, test } from 'vitest';
import { override } from '../../src/operator/decide.ts';
import { showItem } from '../../src/operator/show.ts';
import type { Seed } from '../support/seed.ts';
import { itemOf, keys, openScreen, projectWith, stagesOf } from './screen.tsx';

const findings = [
  { item: 'sources', message: 'No source.', quote: 'times sooner' },
  { item: 'audience', message: 'Never explained.', quote: 'a warm CAS' },
];

const failed: Seed = {
  title: 'Faster builds',
  stage: 'quarantined',
  text: 'Builds finish ten times sooner.\n\nUse a warm CAS.\n',
  repairs: ['Builds finish many times sooner.\n\nUse a warm CAS.\n'],
  findings,
};

async function quarantine(seeds: Seed[], env?: NodeJS.ProcessEnv) {
  const project = await projectWith(seeds, { env });
  const screen = await openScreen(project, { height: 40 });
  await screen.press('3');
  return { project, screen };
}

test('an operator reads why a draft failed and what each repair tried, then requeues it', async () => {
  const { screen } = await quarantine([failed]);
  expect(screen.text()).toContain('It failed review, and both repairs are used.');
  expect(screen.text()).toMatch(
    /Repair 1 made version 2\. +\$0\.03.*\[-ten-\]\{\+many\+\}.*Repair 2 changed nothing/s,
  );
  await screen.press('r', '1');
  expect(screen.selected()).toMatch(/queued +0\/2 .*Faster builds/);
});

test('a held item is listed with its reason, and has no findings to waive', async () => {
  const { screen } = await quarantine([{ title: 'Stuck', stage: 'held' }]);
  expect(screen.text()).toContain('The destination cannot be written. Requeue clears its errors');
  expect(screen.footer()).toMatch(/requeue(?!.*waive)/);
});

test('a held-down key requeues one item', async () => {
  const { project, screen } = await quarantine([
    failed,
    { ...failed, title: 'Two' },
    { ...failed, title: 'Three' },
  ]);
  for (const gap of [0, 500, 300, 300, 300]) {
    screen.pause(gap);
    await screen.press('r');
  }
  expect(await stagesOf(project, 1, 2, 3)).toEqual(['quarantined', 'quarantined', 'queued']);
  screen.pause();
  await screen.press('r');
  expect(await stagesOf(project, 1, 2)).toEqual(['quarantined', 'queued']);
});

test('an operator waives one finding, then overrides the rest, which needs a note', async () => {
  const { project, screen } = await quarantine([failed]);
  await screen.press('w', 'j', keys.enter, 'Our readers know it', keys.enter);
  expect((await itemOf(project, 1)).findings).toEqual([findings[0]]);
  await screen.press('o', keys.enter);
  expect(screen.text()).toContain('An override needs a note');
  await screen.press('Measured\r');
  expect(await stagesOf(project, 1)).toEqual(['quarantined']);
  await screen.press(keys.enter);
  expect(await stagesOf(project, 1)).toEqual(['queued']);
});

test('an override does not reach findings that changed while its note was typed', async () => {
  const { project, screen } = await quarantine([failed]);
  await screen.press('w', keys.enter, 'Fine');
  await override(project, { id: 1 }, 'From elsewhere', 1);
  await screen.press(keys.enter);
  expect(screen.text()).toContain('Item 1 has changed since you saw it');
  expect((await itemOf(project, 1)).findings).toEqual([findings[1]]);
});

test('discarding asks first, and can be undone', async () => {
  const { project, screen } = await quarantine([failed]);
  await screen.press('d');
  expect(screen.text()).toContain('Discard item 1, "Faster builds"?');
  await screen.press('y');
  expect(await stagesOf(project, 1)).toEqual(['discarded']);
  await screen.press('u');
  expect(screen.selected()).toMatch(/quarantined .*Faster builds/);
});

test('an edit makes a version that is reviewed again', async () => {
  const { project, screen } = await quarantine([failed], {
    PATH: process.env.PATH,
    EDITOR: 'echo Sourced. >>',
  });
  await screen.press('e');
  expect(screen.text()).toContain('Saved version 3 of item 1');
  expect(await showItem(project, 1)).toMatchObject({
    item: { stage: 'queued' },
    text: expect.stringMatching(/Sourced\.\n$/),
  });
});
