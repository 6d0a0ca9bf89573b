import { expect, test, vi } from 'vitest';
import type { Project } from '../../src/project/open-project.ts';
import { shelves } from '../../src/store/keys.ts';
import { writeFiles } from '../support/scratch.ts';
import { openScreen, projectWith } from './screen.tsx';

const beat = ({ store }: Project, work: unknown[] = []) => {
  const runner = { id: 'a', host: 'elsewhere', pid: 1, tier: 'semi-auto', work, beatAt: Date.now() };
  return store.commit({ writes: { [`${shelves.runners}a`]: runner } });
};

test('a heartbeat makes the console neither read the project again nor draw', async () => {
  const project = await projectWith([{ title: 'A', stage: 'queued' }]);
  await beat(project);
  const screen = await openScreen(project);
  const [count, list] = [vi.spyOn(project.store, 'count'), vi.spyOn(project.store, 'list')];
  const draw = vi.fn();
  screen.session.subscribe(draw);
  for (let beats = 0; beats < 3; beats++) {
    list.mockClear();
    await beat(project);
    await expect.poll(() => list.mock.calls.length).toBeGreaterThan(0);
    await screen.session.settled();
  }
  expect([count.mock.calls, draw.mock.calls]).toEqual([[], []]);

  await beat(project, [{ item: 1, step: 'review', since: Date.now() }]);
  await screen.shows('runner: working');
});

test('with no runner alive, a proposal is in the inbox all the same', async () => {
  const project = await projectWith([]);
  writeFiles(project.root, { '.moai/proposals/rubrics/blog.md': '- [tone] Be kind.\n' });
  const screen = await openScreen(project);
  await screen.press('2');
  expect(screen.selected()).toContain('Proposal for rubrics/blog.md');
});
