import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localSettings, teamSettings } from '../../src/claude/settings-places.ts';
import { paths } from '../../src/project/paths.ts';
import { startMoai } from '../support/command.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { newUser, treeOf } from '../support/set-up.ts';

async function project(files: Record<string, string> = {}) {
  const user = newUser();
  const root = scratch(files);
  const before = treeOf(root);
  await user.moai(root, 'init', '--yes');
  return { ...user, root, before };
}

test('init twice, a change of tier and uninit leave the folder as it was', async () => {
  const { root, before, moai } = await project({
    [teamSettings]: '{ "permissions": { "defaultMode": "plan" } }',
  });
  const once = treeOf(root);
  await moai(root, 'init', '--yes');
  await moai(root, 'uninit', '--dry-run');
  expect(treeOf(root)).toEqual(once);
  await moai(root, 'tier', 'automatic');
  await moai(join(root, '.claude'), 'uninit');
  expect(treeOf(root)).toEqual(before);
  expect((await moai(root, 'uninit')).stdout).toContain('nothing to take back');
});

test('drafts, published files, changed files and a store with items stay, and the store stays out of git', async () => {
  const { root, moai } = await project();
  const own = { 'drafts/a.md': '# A\n', 'published/blog/b.md': '# B\n', 'rubrics/facts.md': 'Ours\n' };
  writeFiles(root, own);
  await moai(root, 'submit', 'drafts/a.md');
  const { stdout } = await moai(root, 'uninit');
  expect(stdout).toMatch(
    /kept +rubrics\/facts.md: you have changed it\n +kept +.moai\/state\/moai.db: it holds 1 item/,
  );
  const files = Object.entries(treeOf(root)).flatMap(([name, content]) => (content === '/' ? [] : [name]));
  expect(files.sort()).toEqual(
    [...Object.keys(own), '.moai/.gitignore', paths.store, `${paths.store}-journal`].sort(),
  );
  await moai(root, 'init', '--yes');
  expect(JSON.parse((await moai(root, 'list', '--json')).stdout)).toHaveLength(1);
});

test('a store that cannot be read is kept', async () => {
  const { root, moai } = await project();
  writeFiles(root, { [paths.store]: 'damaged' });
  expect((await moai(root, 'uninit')).stdout).toContain('it may hold items');
  expect(treeOf(root)[paths.store]).toBe('damaged');
});

test("in a teammate's clone, only the personal files are added and taken back", async () => {
  const { root, git, moai } = await project();
  const clone = scratch();
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Set up'], ['clone', '.', clone]])
    git(root, ...args);
  const before = treeOf(clone);
  await moai(clone, 'init', '--yes');
  expect(git(clone, 'status', '--porcelain')).toBe('');
  await moai(clone, 'uninit');
  expect(treeOf(clone)).toEqual(before);
});

test('an agent, or a settings file that cannot be parsed, stops it before any change', async () => {
  const { root, env, attempt } = await project();
  const asAgent = await startMoai(['uninit'], { cwd: root, env: { ...env, MOAI_AGENT: '1' } }).ended;
  expect(asAgent.code).toBe(3);
  writeFiles(root, { [localSettings]: '{' });
  const before = treeOf(root);
  expect(await attempt(root, 'uninit')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(localSettings),
  });
  expect(treeOf(root)).toEqual(before);
  expect(before[paths.pipeline]).toBeDefined();
});

test('naming a folder never takes back the project around it', async () => {
  const { root, moai } = await project({ 'site/a.md': '# A\n' });
  const once = treeOf(root);
  expect((await moai(root, 'uninit', 'site', '--yes')).stdout).toContain('nothing to take back');
  expect(treeOf(root)).toEqual(once);
});

test('what is left in the state folder stays out of git', async () => {
  const { root, git, moai } = await project();
  git(root, 'init');
  writeFiles(root, { [`${paths.state}/outbox/1/draft.md`]: '# Unpublished\n', [paths.proof]: '{}' });
  expect((await moai(root, 'uninit')).stdout).toMatch(/kept +.moai\/state: it holds outbox\n/);
  expect(git(root, 'status', '--porcelain', '-uall')).toBe('?? .moai/.gitignore\n');
});
