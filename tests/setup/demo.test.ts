import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentType, loadConfig } from '../../src/project/config.ts';
import { paths } from '../../src/project/paths.ts';
import { installDemo } from '../../src/setup/demo.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

test('the demo goes beside a lone .gitignore, uses no model and writes no Claude Code settings', () => {
  const { root, drafts } = installDemo(scratch({ '.gitignore': '*\n' }));
  const config = loadConfig(root);
  expect(config.agent).toBe('none');
  expect(drafts).toHaveLength(6);
  for (const { file, type } of drafts) {
    expect(existsSync(file)).toBe(true);
    expect(existsSync(join(root, contentType(config, type).rubric))).toBe(true);
  }
  expect(readdirSync(join(root, '.claude'))).toEqual(['agents', 'skills']);
});

test('opening the demo again keeps what was edited in it', () => {
  const demo = installDemo(join(scratch(), 'new'));
  const edits = { [paths.pipeline]: 'agent: claude\n', 'drafts/blog/no-cache.md': 'Mine' };
  writeFiles(demo.root, edits);
  expect(installDemo(demo.root)).toEqual(demo);
  for (const [name, text] of Object.entries(edits))
    expect(readFileSync(join(demo.root, name), 'utf8')).toBe(text);
});

test.each([
  [paths.pipeline, 'another moai project'],
  ['notes.txt', 'other files'],
])('a folder that holds %s is refused and left as it is', (name, message) => {
  const folder = scratch({ [name]: '' });
  const before = readdirSync(folder, { recursive: true });
  expect(() => installDemo(folder)).toThrow(message);
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});

test('a file is refused as the folder', () => {
  expect(() => installDemo(join(scratch({ a: '' }), 'a'))).toThrow('is not a folder');
});
