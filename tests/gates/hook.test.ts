import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { type HookTarget, hookCommand } from '../../src/claude/hook-command.ts';
import { payloadLimit } from '../../src/claude/hook-wire.ts';
import { localSettings, teamSettings } from '../../src/claude/settings-places.ts';
import { guardContext } from '../../src/gates/guard-context.ts';
import { gatesFile, savedGates } from '../../src/project/gates-file.ts';
import { projectSwitch } from '../../src/project/kill-switch.ts';
import { paths } from '../../src/project/paths.ts';
import { applyPlan } from '../../src/setup/apply-plan.ts';
import { planSetup } from '../../src/setup/plan-setup.ts';
import { cli } from '../support/command.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { newUser } from '../support/set-up.ts';

const pipeline = (rubric: string) =>
  `content:\n  blog: { rubric: ${rubric}, publish: [{ to: folder, path: out }] }\n`;

interface Run extends Partial<HookTarget> {
  readonly event?: string;
  readonly env?: NodeJS.ProcessEnv;
}

function project() {
  const user = newUser();
  const root = scratch({ [paths.pipeline]: pipeline('docs/aaa.md') });
  applyPlan(planSetup(root, user.env, {}));
  /** Runs the command that the settings hold, as Claude Code does. */
  function hook(payload: object | string, { event = 'PreToolUse', env, ...target }: Run = {}) {
    const command = hookCommand(event, { node: process.execPath, cli, project: '', ...target });
    const input = typeof payload === 'string' ? payload : JSON.stringify({ cwd: root, ...payload });
    const options = { cwd: root, env: { ...user.env, CLAUDE_PROJECT_DIR: root, ...env }, input };
    const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', command], {
      ...options,
      encoding: 'utf8',
    });
    return { status, stdout, stderr };
  }
  const context = () => guardContext(root, user.env);
  const compiled = () =>
    vi.waitFor(async () => expect((await context()) && savedGates(root)).toBeDefined(), 5000);
  return { ...user, root, hook, context, compiled };
}

const bash = (command: string) => ({ tool_name: 'Bash', tool_input: { command } });
const silence = { status: 0, stdout: '', stderr: '' };
const refusal = (text: string) => ({ status: 2, stderr: expect.stringContaining(text) });

test('no objection says nothing, an ask is JSON, and a deny is exit code 2 as well', () => {
  const { hook } = project();
  expect(hook(bash('ls'))).toEqual(silence);
  const asked = hook(bash('git push'));
  expect(asked.status).toBe(0);
  expect(JSON.parse(asked.stdout).hookSpecificOutput).toMatchObject({
    hookEventName: 'PreToolUse',
    permissionDecision: 'ask',
  });
  const denied = hook(bash('echo ok > rubrics/blog.md'));
  expect(denied).toMatchObject(refusal('.moai/proposals/'));
  expect(JSON.parse(denied.stdout).hookSpecificOutput.permissionDecision).toBe('deny');
});

test('a payload with a byte order mark and CRLF gets the same answer', () => {
  const { hook, root } = project();
  const text = JSON.stringify({ cwd: root, ...bash('git reset --hard') }, undefined, 2);
  expect(hook(`\ufeff${text.replaceAll('\n', '\r\n')}\r\n`)).toMatchObject(refusal('uncommitted work'));
});

test.each([
  ['', 'is not JSON'],
  ['{"tool_name": "Bash", "tool_in', 'is not JSON'],
  ['[]', 'is not a JSON object'],
  ['{"tool_name": "Bash"}', 'has no tool_input'],
])('the broken payload %j blocks the call', (payload, fault) => {
  expect(project().hook(payload)).toMatchObject(refusal(fault));
});

test('a payload is read whole up to the limit, and refused past it', () => {
  const { hook, root } = project();
  const write = (size: number) => ({
    tool_name: 'Write',
    tool_input: { file_path: join(root, 'a'), content: 'x'.repeat(size) },
  });
  expect(hook(write(payloadLimit - 1000))).toEqual(silence);
  expect(hook(write(payloadLimit))).toMatchObject(refusal('16 MB'));
});

test('a moai that is missing or crashes blocks the call and names the cure; a moved node is looked up', () => {
  const { hook } = project();
  const crashing = join(scratch({ 'cli.js': 'process.kill(process.pid, "SIGKILL")' }), 'cli.js');
  for (const run of [
    { cli: '/gone/cli.js' },
    { cli: crashing },
    { node: '/gone/node', env: { PATH: '/gone' } },
  ]) {
    expect(hook(bash('ls'), run)).toMatchObject(refusal('moai init'));
  }
  expect(hook(bash('ls'), { node: '/gone/node' })).toEqual(silence);
  expect(hook(bash('ls'), { event: 'Unknown' })).toMatchObject(refusal('no "Unknown" hook'));
});

test('only the very session that moai launched skips the command', () => {
  const { hook } = project();
  const reset = (env: NodeJS.ProcessEnv) => hook(bash('git reset --hard'), { env }).status;
  expect(reset({ MOAI_SESSION: 'a', CLAUDE_CODE_SESSION_ID: 'a' })).toBe(0);
  expect(reset({ MOAI_SESSION: 'a', CLAUDE_CODE_SESSION_ID: 'b' })).toBe(2);
  expect(reset({ MOAI_SESSION: '', CLAUDE_CODE_SESSION_ID: '' })).toBe(2);
});

test.each([
  [paths.pipeline, 'agent: gpt\n', `${paths.pipeline}:1`],
  [teamSettings, '{"permissions": {"deny": "x"}}', 'permissions.deny is not a list'],
  [localSettings, '{,}', 'is not valid JSON'],
])('a broken %s closes the gate and says why', async (name, text, fault) => {
  const { root, hook, compiled } = project();
  await compiled();
  writeFiles(root, { [name]: text });
  expect(hook(bash('ls'))).toMatchObject(refusal(fault));
});

test('a project that has lost its pipeline.yaml is closed, not open', () => {
  const { root, hook } = project();
  rmSync(join(root, paths.pipeline));
  expect(hook(bash('ls'))).toMatchObject(refusal('pipeline.yaml does not exist'));
});

test('a stale, edited, corrupt or unwritable gates.json gives the same answer as none', async () => {
  const { root, context, compiled } = project();
  const path = join(root, gatesFile);
  const harms = [
    () => writeFiles(root, { [paths.pipeline]: pipeline('docs/bbb.md') }),
    () =>
      writeFiles(root, {
        [gatesFile]: readFileSync(path, 'utf8').replace('"docs/bbb.md",', '').replace(',"docs/bbb.md"', ''),
      }),
    () => writeFiles(root, { [gatesFile]: '{"gates": ' }),
    () => {
      rmSync(path);
      mkdirSync(path);
    },
  ];
  for (const harm of harms) {
    await compiled();
    harm();
    expect((await context()).constitution).toContain(join(root, 'docs/bbb.md'));
  }
});

test("a rubric's new include, a script that appears and a link's target are protected at once", async () => {
  const { root, context, compiled } = project();
  await compiled();
  writeFiles(root, { 'docs/aaa.md': '---\ninclude: [style.md]\nchecks: { commands: [./lint.sh] }\n---\n' });
  await compiled();
  writeFiles(root, { 'lint.sh': '' });
  symlinkSync('not-yet.md', join(root, 'style.md'));
  const names = ['style.md', 'lint.sh', 'not-yet.md'].map(name => join(root, name));
  expect((await context()).constitution).toEqual(expect.arrayContaining(names));
});

test("the user's rules count from the next call, without moai's own", async () => {
  const { root, home, context, compiled } = project();
  await compiled();
  expect(await context()).toMatchObject({ deny: [], ask: [] });
  writeFiles(home, { [teamSettings]: '{"permissions": {"deny": ["Bash(git push *)"]}}' });
  writeFiles(root, { [localSettings]: '{"permissions": {"ask": ["Edit(/docs/**)"]}}' });
  expect(await context()).toMatchObject({
    deny: [{ text: 'Bash(git push *)', base: join(home, '.claude') }],
    ask: [{ text: 'Edit(/docs/**)', base: root }],
  });
});

test("the kill switch stops the session, in a worktree too, whatever the configuration's state", () => {
  const { root, hook, git } = project();
  const tree = join(scratch(), 'tree');
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Set up'], ['worktree', 'add', tree]])
    git(root, ...args);
  const inTree = () => hook({ ...bash('ls'), cwd: tree }, { env: { CLAUDE_PROJECT_DIR: tree } });
  expect(inTree()).toEqual(silence);
  writeFiles(root, { [paths.pipeline]: '[' });
  mkdirSync(projectSwitch(root));
  for (const answer of [hook(bash('ls')), inTree()]) {
    expect(answer).toMatchObject(refusal('moai resume'));
    expect(JSON.parse(answer.stdout).continue).toBe(false);
  }
});

test("the hooks at the top of a larger repository are protected like the project's own", async () => {
  const { env, git } = newUser();
  const top = scratch({ [`blog/${paths.pipeline}`]: '' });
  git(top, 'init');
  expect((await guardContext(join(top, 'blog'), env)).constitution).toContain(join(top, localSettings));
});

test('a session is told the rules at its start, and keeps its settings', () => {
  const { hook } = project();
  expect(hook({}, { event: 'SessionStart' }).stdout).toMatch(/\.moai\/proposals\/.*moai submit/);
  expect(hook({ source: 'local_settings' }, { event: 'ConfigChange' })).toMatchObject(
    refusal('Start claude again'),
  );
  expect(hook({ source: 'skills' }, { event: 'ConfigChange' })).toEqual(silence);
});

test('explain says what the guard would, in a project or outside one', async () => {
  const { root, moai } = project();
  const explain = async (cwd: string, command: string) =>
    JSON.parse((await moai(cwd, 'explain', command, '--json')).stdout);
  expect(await explain(root, '{ echo ok > rubrics/blog.md; }')).toMatchObject({
    decision: 'deny',
    rule: expect.any(String),
    reason: expect.stringContaining('.moai/proposals/'),
  });
  expect(await explain(root, 'cat rubrics/blog.md')).toEqual({ decision: 'none' });
  expect(await explain(scratch(), 'git push')).toMatchObject({ decision: 'ask' });
});
