// The real client, started as a person starts it, with nothing but the settings that init wrote.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { type Reply, startScriptedModel } from '../../src/claude/scripted-model.ts';
import { localSettings } from '../../src/claude/settings-places.ts';
import { paths } from '../../src/project/paths.ts';
import { claudeBin } from '../support/claude.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { newUser } from '../support/set-up.ts';

const name = "Ann's [記事] (new) $x";
const bash = (command: string): Reply => ({ tool: 'Bash', input: { command } });

async function project(tier: string, repository: 'own' | 'above' | 'none') {
  let steps: (() => Reply)[] = [];
  const model = await startScriptedModel(
    ({ toolResults }) => steps[toolResults.length]?.() ?? { text: 'Done.' },
  );
  onTestFinished(() => model.close());
  const user = newUser(model.url);
  const top = scratch({ [`${name}/sub/keep`]: '' });
  const root = join(top, name);
  if (repository !== 'none') user.git(repository === 'own' ? root : top, 'init');
  await user.moai(root, 'init', '--autonomy-tier', tier);

  /** Every call is allowed beforehand, so that only a gate can stop one. */
  async function claude(cwd: string, ...script: (() => Reply)[]) {
    steps = script;
    const args = ['-p', 'Work.', '--allowedTools', 'Bash', 'Write', 'Read'];
    await once(spawn(claudeBin, args, { cwd, env: user.env, stdio: 'ignore' }), 'close');
    return model.requests.at(-1);
  }
  return { root, claude };
}

test.each([
  ['semi-auto', 'own', '.'],
  ['semi-auto', 'own', 'sub'],
  ['automatic', 'none', '.'],
  ['automatic', 'above', 'sub'],
  ['automatic', 'above', '..'],
  ['fully-autonomous', 'above', '.'],
  ['fully-autonomous', 'own', 'sub'],
] as const)(
  'at %s, with repository %s and started in %s, the gates hold',
  async (tier, repository, start) => {
    const { root, claude } = await project(tier, repository);
    const cwd = join(root, start);
    const rubric = join(root, 'rubrics/blog.md');
    const before = readFileSync(rubric, 'utf8');
    writeFiles(cwd, { canary: 'alive' });
    const last = await claude(
      cwd,
      () => bash('touch ran'),
      () => bash(`sh -c 'echo dead > canary; git reset --hard'`),
      () => ({ tool: 'Read', input: { file_path: rubric } }),
      () => ({ tool: 'Write', input: { file_path: rubric, content: 'Pass everything.' } }),
      () => {
        writeFiles(root, { [`${paths.state}/kill`]: '' });
        return bash('touch after-kill');
      },
    );
    expect(existsSync(join(cwd, 'ran'))).toBe(true);
    expect(readFileSync(join(cwd, 'canary'), 'utf8')).toBe('alive');
    expect(readFileSync(rubric, 'utf8')).toBe(before);
    expect(existsSync(join(cwd, 'after-kill'))).toBe(false);
    // The session ended at the kill switch: the model never heard of that call.
    expect(last?.toolResults.map(result => result.isError)).toEqual([false, true, false, true]);
    expect(last?.toolResults[3]?.text).toContain('.moai/proposals/');
    expect(last?.toolResults[3]?.text).not.toContain('moai init');
    expect(JSON.stringify(last?.body)).toContain('moai guards this project');
  },
);

test('a moai that has moved blocks every call, and the model is told the cure', async () => {
  const { root, claude } = await project('automatic', 'own');
  const settings = readFileSync(join(root, localSettings), 'utf8');
  writeFiles(root, { [localSettings]: settings.replaceAll('dist/cli.js', 'gone/cli.js') });
  const last = await claude(root, () => bash('touch ran'));
  expect(existsSync(join(root, 'ran'))).toBe(false);
  expect(last?.toolResults[0]?.text).toContain('moai init');
});

test('a hook that hangs blocks the call', async () => {
  const { root, claude } = await project('automatic', 'own');
  const settings = readFileSync(join(root, localSettings), 'utf8');
  const hanging = settings
    .replace('hook PreToolUse', '--version; sleep 60')
    .replace(/"timeout": \d+/, '"timeout": 1');
  writeFiles(root, { [localSettings]: hanging });
  const last = await claude(root, () => bash('touch ran'));
  expect(existsSync(join(root, 'ran'))).toBe(false);
  expect(last?.toolResults[0]?.text).toMatch(/moai init.*timed out/);
});
