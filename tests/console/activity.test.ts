import { expect, test } from 'vitest';
import { quarantine } from '../../src/operator/decide.ts';
import { realisticSeeds } from '../support/seed.ts';
import { keys, openScreen, projectWith } from './screen.tsx';

test('the log is live, says who did what, and opens the item that a line is about', async () => {
  const project = await projectWith([{ title: 'Release day', stage: 'waiting' }]);
  const screen = await openScreen(project);
  await screen.press('4');
  await quarantine({ ...project, actor: 'kaori' }, { id: 1 }, 'Too early');
  await screen.shows(/> .* 1 +kaori +quarantined +Set aside by hand: Too early/);
  expect(screen.footer()).not.toContain('discard');
  await screen.press(keys.enter);
  expect(screen.text()).toMatch(/\[Timeline\].*Release day/);
});

test('a search reaches the oldest match, a screen at a time', async () => {
  const screen = await openScreen(await projectWith(realisticSeeds(60)));
  await screen.press('4', '/submitted\r');
  expect(screen.text()).toMatch(/1 of \d+\+/);
  await screen.press(...'GGGGGG');
  expect(screen.text()).toContain('60 of 60 ');
  expect(screen.selected()).toContain('drafts/draft-1.md');
});
