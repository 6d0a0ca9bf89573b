import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { init } from '../../src/cli/commands/init.ts';
import type { InitFlags } from '../../src/cli/init-flags.ts';
import { withProject } from '../../src/cli/session.ts';
import { readLog } from '../../src/operator/log.ts';
import { paths } from '../../src/project/paths.ts';
import { readTier } from '../../src/project/read-tier.ts';
import { scratch } from '../support/scratch.ts';

beforeEach(() => {
  vi.stubEnv('HOME', scratch());
  vi.stubEnv('CLAUDE_CONFIG_DIR', '');
  vi.stubEnv('CLAUDE_CODE_CHILD_SESSION', '');
  vi.stubEnv('MOAI_AGENT', '');
  vi.stubEnv('MOAI_AUTONOMY_TIER', '');
  vi.stubEnv('MOAI_DISABLE_BYPASS_PERMISSIONS_MODE', '');
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function run(dir: string | undefined, flags: InitFlags) {
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    vi.spyOn(process[name], 'write').mockImplementation(text => {
      printed[name] += text;
      return true;
    });
  }
  await init(dir, flags);
  return printed;
}

test('without a terminal it asks nothing, and says what it wrote, what it kept and what comes next', async () => {
  const { stdout } = await run(scratch({ 'rubrics/blog.md': 'Mine' }), {});
  expect(stdout).toMatch(/kept +rubrics\/blog\.md\n +created +rubrics\/post\.md/);
  expect(stdout).toMatch(/Tier: semi-auto\n.*moai submit FILE/);
});

test.each([
  { autonomyTier: 'auto' },
  { autonomyTier: '' },
  { agent: 'gpt' },
  { language: 'fr' },
  { site: 'hexo' },
  { scope: 'project' },
  { codeowners: 'me' },
])('the bad flag %j is refused before anything is written', async flags => {
  const root = scratch();
  await expect(run(root, flags)).rejects.toMatchObject({ exitCode: 2 });
  expect(readdirSync(root)).toEqual([]);
});

test('a dry run writes nothing, and reports what the real run then does', async () => {
  const root = scratch();
  const flags = { autonomyTier: ' Fully-Autonomous', json: true };
  const preview = JSON.parse((await run(root, { ...flags, dryRun: true })).stdout);
  expect(readdirSync(root)).toEqual([]);
  expect(preview).toMatchObject({
    root,
    tier: 'automatic',
    reason: expect.stringContaining('sandbox proof'),
  });
  expect(JSON.parse((await run(root, flags)).stdout)).toEqual({ ...preview, dryRun: false });
  expect(readTier(root, { HOME: scratch() }).requested).toBe('fully-autonomous');
});

test('a tier in the environment is reported, and is not written to the file', async () => {
  const root = scratch();
  vi.stubEnv('MOAI_AUTONOMY_TIER', 'automatic');
  expect((await run(root, { yes: true })).stdout).toContain('Tier: automatic (MOAI_AUTONOMY_TIER');
  expect(readTier(root, {}).tier).toBe('semi-auto');
});

test('in a subfolder it means the project, and says which flags changed nothing', async () => {
  const root = scratch();
  await run(root, {});
  vi.spyOn(process, 'cwd').mockReturnValue(join(root, 'rubrics'));
  const { stdout, stderr } = await run(undefined, {
    autonomyTier: 'automatic',
    agent: 'none',
    language: 'ja',
  });
  expect(stdout).toContain(`updated  ${paths.workflow}`);
  expect(stderr).toMatch(/--agent changes nothing.*--language changes nothing/s);
});

test('an agent may set up a new project, but not run init again to raise its tier', async () => {
  const root = scratch();
  vi.stubEnv('CLAUDE_CODE_CHILD_SESSION', '1');
  await run(root, {});
  await expect(run(root, { autonomyTier: 'automatic' })).rejects.toThrow('only a person');
  expect(readTier(root, {})).toMatchObject({ tier: 'semi-auto', source: 'file' });
});

test('a change of tier is logged, once', async () => {
  const root = scratch();
  for (const autonomyTier of ['semi-auto', 'automatic', 'automatic']) await run(root, { autonomyTier });
  const log = await withProject(project => readLog(project, { limit: 10 }), root);
  expect(log).toMatchObject([{ kind: 'tier', text: 'Set the tier to automatic.' }]);
});
