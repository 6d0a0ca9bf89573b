import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../src/project/config.ts';
import { applyPlan } from '../../src/setup/apply-plan.ts';
import { detectChecks } from '../../src/setup/detect-checks.ts';
import { detectSite } from '../../src/setup/detect-site.ts';
import { planInit } from '../../src/setup/init.ts';
import { scratch } from '../support/scratch.ts';

test.each([
  ['zenn', 'articles', { 'package.json': '\uFEFF{"dependencies": {"zenn-cli": "1"}}' }],
  ['qiita', 'public', { 'qiita.config.json': '{}' }],
  ['hugo', 'content/post', { 'config.toml': 'baseurl = "/"', 'content/post/a.md': '' }],
  ['astro', 'src/content/blog', { 'astro.config.mjs': '' }],
  ['jekyll', '_posts', { '_config.yml': '', Gemfile: 'gem "jekyll"' }],
])('a %s site is published to %s, by its own rules', (name, path, files) => {
  const root = scratch(files);
  applyPlan(planInit(root, { site: detectSite(root), language: name === 'zenn' ? 'ja' : 'en' }));
  expect(loadConfig(root).content.blog?.publish).toEqual([{ to: 'folder', path }]);
  expect(readFileSync(join(root, 'rubrics/blog.md'), 'utf8')).toContain(`checks:\n  platform: ${name}\n`);
});

test('folders that only look like a site are none', () => {
  const files = {
    'public/a': '',
    'articles/a': '',
    '_config.yml': '',
    'source/_posts/a': '',
    'package.json': '{',
  };
  expect(detectSite(scratch(files))).toBe('none');
});

const scripts = (scripts: object) => ({ 'package.json': JSON.stringify({ scripts }) });

test.each([
  [scripts({ test: 'echo "Error: no test specified" && exit 1', lint: 'eslint --fix' }), []],
  [scripts({ test: 'jest --watchAll=false', lint: 'eslint' }), ['npm run lint', 'npm test']],
  [{ ...scripts({ test: 'vitest run' }), 'pnpm-lock.yaml': '' }, ['pnpm run test']],
  [{ 'go.mod': '' }, ['go vet ./...', 'go test ./...']],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' }, ['uv run pytest']],
  [{ Makefile: 'test: build\n' }, ['make test']],
])('the checks of %j are %j', (files, checks) => {
  const root = scratch(files);
  applyPlan(planInit(root, { checks: detectChecks(root) }));
  expect(loadConfig(root).checks).toEqual(checks);
});
