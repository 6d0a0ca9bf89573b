import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { viewDisk } from '../../src/gates/disk-view.ts';
import { realPath } from '../../src/project/real-path.ts';
import { scratch } from '../support/scratch.ts';
import { gitIn } from '../support/spec-runs.ts';

test('a path leads to the same place whatever the view has already seen', () => {
  const root = scratch({ 'folder/file': '' });
  const links = { near: 'folder', 'folder/up': '..', dangling: 'folder/missing', top: '/' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  const names = fc.array(fc.constantFrom('folder', 'file', 'near', 'up', 'dangling', 'top', 'missing'));
  const disk = viewDisk();
  const leadsAlike = (parts: string[]) => {
    const path = join(root, ...parts);
    expect(disk.realPath(path)).toBe(realPath(path));
  };
  fc.assert(fc.property(names, leadsAlike), { seed: 9, numRuns: 2000 });
  expect(disk.realPath('/')).toBe('/');
});

test('a branch is found loose or packed, from a subfolder or a worktree, and nothing else is', () => {
  const root = scratch({ 'sub/a': '' });
  const worktree = join(scratch(), 'tree');
  const git = gitIn(root, { PATH: process.env.PATH, HOME: scratch() });
  const steps = ['init -q', 'add -A', 'commit -qm Start', 'branch docs', 'branch fix/a', 'tag v1'];
  for (const step of steps) git(...step.split(' '));
  git('worktree', 'add', '-q', worktree);
  const names = ['docs', 'fix/a', 'fix', 'doc', 'docs/', './docs', '../tags/v1', 'v1'];
  const found = (folder: string) => names.filter(name => viewDisk().hasBranch(folder, name));
  expect(found(join(root, 'sub'))).toEqual(['docs', 'fix/a']);
  git('pack-refs', '--all');
  expect(found(worktree)).toEqual(['docs', 'fix/a']);
  expect(found(scratch())).toEqual([]);
});
