import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../src/project/config.ts';
import { findRoot, paths } from '../../src/project/paths.ts';
import { readTier } from '../../src/project/read-tier.ts';
import { applyPlan } from '../../src/setup/apply-plan.ts';
import { planInit } from '../../src/setup/init.ts';
import { openFileStore } from '../../src/store/file-store.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

const read = (root: string, name: string) => readFileSync(join(root, name), 'utf8');
const changes = (...given: Parameters<typeof planInit>) =>
  planInit(...given)
    .filter(({ action }) => action !== 'keep')
    .map(({ action, name }) => `${action} ${name}`);

test('a folder that does not exist yet becomes a project at semi-auto, with no Claude Code settings', async () => {
  const root = join(scratch(), 'new/site');
  applyPlan(planInit(root));
  expect(findRoot(root)).toBe(root);
  expect(readTier(root, {})).toMatchObject({ tier: 'semi-auto', source: 'file' });
  expect(Object.keys(loadConfig(root).content)).toEqual(['blog', 'post']);
  expect(read(root, paths.critic)).toBe(read('.', paths.critic));
  expect(read(root, paths.fixSkill)).toBe(read('.', paths.fixSkill));
  expect(readdirSync(join(root, '.claude'))).toEqual(['agents', 'skills']);
  expect(readdirSync(join(root, paths.state))).toEqual(['moai.db']);
  const store = openFileStore(join(root, paths.store));
  expect(await store.list({ prefix: '', limit: 9 })).toMatchObject([{ key: 'knows-history' }]);
  await store.close();
});

test('the tier, the agent and the language are applied', () => {
  const root = scratch();
  applyPlan(planInit(root, { tier: 'automatic', agent: 'none', language: 'ja' }));
  expect(readTier(root, {}).tier).toBe('automatic');
  expect(loadConfig(root).agent).toBe('none');
  expect(read(root, 'rubrics/blog.md')).toBe(read('.', 'rubrics/ja/blog.md'));
});

test('a second run changes nothing but a tier that it is given', () => {
  const root = scratch();
  applyPlan(planInit(root, { tier: 'automatic' }));
  expect(changes(root)).toEqual([]);
  expect(changes(root, { tier: 'automatic', agent: 'none', language: 'ja' })).toEqual([]);
  expect(changes(root, { tier: 'semi-auto' })).toEqual([`update ${paths.workflow}`]);
});

test("the user's own files are kept, and the tier is added to their workflow file", () => {
  const own = {
    [paths.critic]: 'My critic',
    'rubrics/blog.md': 'My rubric',
    [paths.pipeline]: 'agent: none',
  };
  const root = scratch({ ...own, [paths.workflow]: 'workflow:\n    team: true # ours\n' });
  applyPlan(planInit(root, { tier: 'automatic' }));
  for (const [name, text] of Object.entries(own)) expect(read(root, name)).toBe(text);
  expect(read(root, paths.workflow)).toBe('workflow:\n    team: true # ours\n    autonomy_tier: automatic\n');
});

test.each([{}, { '.moai/.gitignore': 'logs/\r\n' }])(
  'git sees no state and no work, starting from %j',
  files => {
    const root = scratch(files);
    applyPlan(planInit(root));
    writeFiles(root, { [`${paths.work}/1/draft.md`]: 'Unpublished' });
    const git = (...words: string[]) => execFileSync('git', words, { cwd: root, encoding: 'utf8' });
    git('init', '--quiet');
    const seen = git('status', '--porcelain', '--untracked-files=all');
    expect(seen).toContain(paths.pipeline);
    expect(seen).not.toMatch(/\.moai\/(state|work)\//);
  },
);

test.each([
  [{ rubrics: 'A file' }, 'rubrics is not a folder'],
  [{ [paths.workflow]: 'workflow: [\n' }, `${paths.workflow}:1:`],
])('what stands in the way (%j) is found while planning', (files, message) => {
  expect(() => planInit(scratch(files), { tier: 'automatic' })).toThrow(message);
});

test('the defaults that pipeline.yaml shows in comments are the real ones', () => {
  const root = scratch();
  applyPlan(planInit(root));
  const [before, defaults] = [read(root, paths.pipeline), loadConfig(root)];
  const uncommented = before.replace(/^ {2}# (?=\w+: )/gm, '  ');
  expect(uncommented).toContain('\n  dailyUsd:');
  writeFileSync(join(root, paths.pipeline), uncommented);
  expect(loadConfig(root)).toEqual(defaults);
});
