import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findRoot, paths, requireRoot } from '../../src/project/paths.ts';
import { scratch } from '../support/scratch.ts';

test('the nearest project is found from a subfolder, by its real path', () => {
  const root = scratch({ [paths.pipeline]: '', [`inner/${paths.pipeline}`]: '', 'inner/a/b/c.md': '' });
  symlinkSync(join(root, 'inner/a'), join(root, 'link'));
  expect(findRoot(join(root, 'link/b'))).toBe(join(root, 'inner'));
  expect(requireRoot(root)).toBe(root);
});

test('a .moai folder without a pipeline is no project, and the error says what to run', () => {
  const folder = scratch({ [paths.workflow]: '' });
  expect(findRoot(folder)).toBeUndefined();
  expect(() => requireRoot(folder)).toThrow('Run "moai init"');
});
