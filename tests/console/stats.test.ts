import { expect, test, vi } from 'vitest';
import { realisticSeeds, seedItems } from '../support/seed.ts';
import { openScreen, projectWith } from './screen.tsx';

test('with nothing reviewed, the pane says so in a sentence', async () => {
  const screen = await openScreen(await projectWith([]));
  await screen.press('8');
  await screen.shows('Nothing was reviewed in the last 30 days.');
  expect(screen.text()).not.toContain('%');
});

test('a long log is read in pieces, fits 80x24, and is then only read on from where it was', async () => {
  const project = await projectWith(realisticSeeds(1000));
  const screen = await openScreen(project);
  await screen.press('8');
  await screen.shows(/First-time pass rate +90%, 900 of 1000 drafts/);
  expect(screen.text()).toMatch(/sources +█+ 100/);
  expect(screen.text()).toContain('100 waiting now');
  expect(screen.lines()[1]).toMatch(/1 Pipeline 2 Inbox\(100\).*\[8 Stats\]/);

  const events = vi.spyOn(project.store, 'events');
  await seedItems(project, [{ title: 'One more', stage: 'published' }]);
  await screen.shows('901 of 1001 drafts');
  expect(events.mock.calls.filter(([page]) => !page.reverse && !page.after)).toEqual([]);
});
