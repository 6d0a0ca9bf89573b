import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listInbox } from '../../src/operator/lists.ts';
import { openLookout } from '../../src/operator/lookout.ts';
import { readStatus } from '../../src/operator/status.ts';
import { paths } from '../../src/project/paths.ts';
import { shelves } from '../../src/store/keys.ts';
import { projectWith } from '../console/screen.tsx';
import { writeFiles } from '../support/scratch.ts';

const minute = 1_800_000_000_000;

async function watched() {
  const clock = { now: minute };
  const project = { ...(await projectWith([])), now: () => clock.now };
  const { store } = project;
  const runner = { id: 'a', host: 'elsewhere', pid: 1, tier: 'semi-auto', work: [] };
  const beat = () =>
    store.commit({ writes: { [`${shelves.runners}a`]: { ...runner, beatAt: ++clock.now } } });
  const onCommit = vi.fn();
  const { hasChanged, stop } = openLookout(project, onCommit);
  onTestFinished(stop);
  async function hasChangedAfter(commits: () => Promise<unknown>) {
    onCommit.mockClear();
    await commits();
    await expect.poll(() => onCommit.mock.calls.length).toBeGreaterThan(0);
    return hasChanged();
  }
  await beat();
  expect([await hasChanged(), await hasChanged()]).toEqual([true, false]);
  const other = () => store.commit({ writes: { other: clock.now } });
  return { project, clock, beat, other, hasChanged, hasChangedAfter };
}

test('a heartbeat is no change, and any other commit is one, even just before a heartbeat', async () => {
  const { beat, other, hasChangedAfter } = await watched();
  expect(await hasChangedAfter(beat)).toBe(false);
  expect(await hasChangedAfter(() => other().then(beat))).toBe(true);
  expect(await hasChangedAfter(beat)).toBe(false);
  expect(await hasChangedAfter(other)).toBe(true);
});

test('a commit that hides behind a heartbeat is seen at once if it is logged, and else at the next heartbeat', async () => {
  const { project, beat, other, hasChangedAfter } = await watched();
  await hasChangedAfter(() => beat().then(other));
  expect(await hasChangedAfter(beat)).toBe(true);
  const logged = () =>
    project.store.commit({ events: [{ at: 1, kind: 'error', actor: 'runner', text: 'No.' }] });
  expect(await hasChangedAfter(() => beat().then(logged))).toBe(true);
});

type Watched = Awaited<ReturnType<typeof watched>>;

const write =
  (path: string, text: string) =>
  ({ project }: Watched) =>
    writeFiles(project.root, { [path]: text });

test.each<[string, (watched: Watched) => unknown]>([
  ['the tier', write(paths.workflow, 'workflow:\n  autonomy_tier: automatic\n')],
  ['the configuration', write(paths.pipeline, 'agent: [\n')],
  ['the kill switch', write(`${paths.state}/kill`, '')],
  ['a runner that falls silent', ({ clock }) => Object.assign(clock, { now: minute + 45_000 })],
  ['a store that cannot be read', ({ project }) => project.store.close()],
])('%s is a change with no commit', async (_, change) => {
  const seen = await watched();
  await change(seen);
  expect(await seen.hasChanged()).toBe(true);
});

test('with no runner alive, the status follows a proposal as it comes, changes and goes', async () => {
  const project = await projectWith([]);
  writeFiles(project.root, { '.moai/proposals/rubrics/blog.md': '- [tone] Be kind.\n' });
  expect(await readStatus(project)).toMatchObject({ runner: 'none', inbox: 1 });
  writeFiles(project.root, { '.moai/proposals/rubrics/blog.md': '- [tone] Be brief.\n' });
  await readStatus(project);
  expect((await listInbox(project, {}, { limit: 9 })).rows).toMatchObject([{ id: 'r2' }]);
  rmSync(join(project.root, '.moai/proposals'), { recursive: true });
  expect(await readStatus(project)).toMatchObject({ inbox: 0 });
});
