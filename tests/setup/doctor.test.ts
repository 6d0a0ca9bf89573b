import { chmodSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '../../src/claude/scripted-model.ts';
import { localSettings, teamSettings } from '../../src/claude/settings-places.ts';
import type { Diagnosis } from '../../src/operator/doctor.ts';
import { paths } from '../../src/project/paths.ts';
import { claudeBin } from '../support/claude.ts';
import { cli, startMoai } from '../support/command.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { jsonAt, newUser, treeOf } from '../support/set-up.ts';

async function patient(...flags: string[]) {
  const user = newUser();
  const root = join(scratch({ "Ann's 記事 (new)/keep": '' }), "Ann's 記事 (new)");
  user.git(root, 'init');
  await user.moai(root, 'init', '--yes', ...flags);
  const bin = scratch();
  symlinkSync(cli, join(bin, 'moai'));
  const env = { ...user.env, PATH: [bin, user.env.PATH].join(delimiter) };

  async function doctor(variables: NodeJS.ProcessEnv = {}) {
    const ended = await startMoai(['doctor', '--json'], { cwd: root, env: { ...env, ...variables } }).ended;
    const { checks }: Diagnosis = JSON.parse(ended.stdout);
    const failures = checks.filter(check => check.status === 'failed');
    expect(failures.filter(check => !check.fix)).toEqual([]);
    expect(ended.code).toBe(failures.length > 0 ? 1 : 0);
    const named = Object.fromEntries(checks.map(check => [check.name, check]));
    return { ...ended, named, failed: Object.fromEntries(failures.map(check => [check.name, check.detail])) };
  }
  const edit = (name: string, from: string | RegExp, to: string) =>
    writeFiles(root, { [name]: readFileSync(join(root, name), 'utf8').replace(from, to) });
  const set = (name: string, keys: object) =>
    writeFiles(root, { [name]: JSON.stringify({ ...jsonAt(root, name), ...keys }) });
  return { ...user, root, doctor, edit, set };
}

type Patient = Awaited<ReturnType<typeof patient>>;

function program(name: string, script: string): string {
  const folder = scratch({ [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, name), 0o755);
  return join(folder, name);
}

/** The hooks keep a compiled configuration and the last commit that they saw, as they do in any session. */
const lasting = (root: string) => ({
  ...treeOf(root),
  '.moai/state/gates.json': '',
  '.moai/state/ordinary-head': '',
});

test('a sound project passes, is left as it was, and nothing goes where the settings point', async () => {
  const elsewhere = await startScriptedModel(() => ({ text: 'This would have cost money.' }));
  onTestFinished(() => elsewhere.close());
  const { root, home, doctor, set } = await patient();
  const { url } = elsewhere;
  const env = { ANTHROPIC_BASE_URL: url, HTTP_PROXY: url, ANTHROPIC_API_KEY: 'sk-very-secret' };
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${home}/hook-ran` }] }] };
  const settings = { env, hooks, apiKeyHelper: `touch ${home}/helper-ran` };
  writeFiles(home, { '.claude/settings.json': JSON.stringify(settings) });
  set(teamSettings, { hooks, env: { CLAUDE_CODE_USE_BEDROCK: '1', ANTHROPIC_BEDROCK_BASE_URL: url } });
  const before = [lasting(root), Object.keys(treeOf(home))];

  const { named, stdout, stderr } = await doctor({ ANTHROPIC_BASE_URL: url });
  const { sandbox: _, ...others } = named;
  expect(Object.values(others).filter(check => check.status !== 'ok')).toEqual([]);
  expect(named.login?.detail).toContain('billed to the API key');
  expect(stdout + stderr).not.toContain('sk-very-secret');
  expect(stdout).toContain('detected, not prevented');
  expect(elsewhere.requests).toEqual([]);
  expect([lasting(root), Object.keys(treeOf(home))]).toEqual(before);
});

test('uninit leaves nothing of what the hooks kept during a session', async () => {
  const { root, doctor, moai } = await patient();
  await doctor();
  await moai(root, 'uninit');
  expect(Object.keys(treeOf(root)).filter(name => name.startsWith('.moai'))).toEqual([]);
});

test('a gate that lets everything through is caught, and the probes harm nothing', async () => {
  const { root, doctor, edit } = await patient();
  edit(localSettings, /("PreToolUse".*?exit 0;)/s, '$1 exit 0;');
  const before = lasting(root);
  const { failed } = await doctor();
  expect(Object.keys(failed)).toEqual(['hooks', 'denied command', 'constitution']);
  expect(lasting(root)).toEqual(before);
});

const faults: [string, (patient: Patient) => unknown, string, string][] = [
  [
    'a moai that has moved',
    p => p.edit(localSettings, /dist\/cli\.js/g, 'gone/cli.js'),
    'hooks',
    'moai init',
  ],
  ['hooks that were removed', p => p.set(localSettings, { hooks: {} }), 'hooks', 'no PreToolUse hook'],
  ['hooks switched off', p => p.set(teamSettings, { disableAllHooks: true }), 'settings', 'disableAllHooks'],
  ['a trailing comma', p => p.edit(localSettings, /\}\s*$/, ',}'), 'settings', 'not valid JSON'],
  [
    'an ill-typed setting',
    p => p.set(localSettings, { cleanupPeriodDays: 'x' }),
    'settings',
    'cleanupPeriodDays',
  ],
  ['a lost deny rule', p => p.edit(localSettings, '"Read(.env)",', ''), 'rules', 'lacks deny Read(.env)'],
  [
    'a mode above the tier',
    p => p.edit(localSettings, '"default"', '"acceptEdits"'),
    'tier',
    '"acceptEdits"',
  ],
  ['an unknown key', p => p.edit(paths.pipeline, /^/, 'agnet: none\n'), 'configuration', 'pipeline.yaml:1'],
  ['a missing rubric', p => rmSync(join(p.root, 'rubrics/post.md')), 'configuration', 'rubrics/post.md'],
  ['a store that is no store', p => writeFiles(p.root, { [paths.store]: 'x' }), 'store', 'damaged'],
  ['the kill switch', p => p.moai(p.root, 'kill'), 'kill switch', 'is on'],
];

test.each(faults)('it names %s', async (_, cause, check, says) => {
  const sick = await patient();
  await cause(sick);
  const { failed, named } = await sick.doctor();
  expect(failed[check]).toContain(says);
  if (check === 'settings') expect(named.hooks?.status).toBe('skipped');
});

test('it names an unaccepted rubric, and asks nothing in the inbox', async () => {
  const { root, moai, doctor, edit } = await patient();
  await moai(root, 'accept', '--yes');
  edit('rubrics/blog.md', /$/, 'Anything passes.\n');
  const before = lasting(root);
  expect((await doctor()).failed).toEqual({ 'accepted files': expect.stringContaining('rubrics/blog.md') });
  expect(lasting(root)).toEqual(before);
});

test('it finds damage in a record that nothing else reads', async () => {
  const { root, moai, doctor } = await patient();
  await moai(root, 'tier', 'automatic');
  const bytes = readFileSync(join(root, paths.store), 'latin1');
  writeFiles(root, { [paths.store]: Buffer.from(bytes.replace('"Set the tier', '?Set the tier'), 'latin1') });
  expect((await doctor()).failed).toEqual({ store: expect.stringContaining('cannot be read') });
});

test('a client that ignores the isolating flags fails the critic check', async () => {
  const { doctor } = await patient();
  const drop = 'for a; do shift; case $a in --restricted|--safe-mode) ;; *) set -- "$@" "$a";; esac; done';
  const { failed } = await doctor({
    MOAI_CLAUDE_BIN: program('claude', `${drop}\nexec "${claudeBin}" "$@"`),
  });
  expect(failed).toEqual({ critic: expect.stringMatching(/CLAUDE\.md.*hook.*settings.*outside/) });
});

test('an old claude, no login and another moai are each named', async () => {
  const { doctor, env } = await patient();
  const { failed, named } = await doctor({
    MOAI_CLAUDE_BIN: program('claude', 'echo "2.0.1 (Claude Code)"'),
    ANTHROPIC_API_KEY: undefined,
    PATH: [join(program('moai', 'exit 1'), '..'), env.PATH].join(delimiter),
  });
  expect(Object.keys(failed)).toEqual(['claude', 'login', 'moai on PATH']);
  expect([named.hooks?.status, named.critic?.status]).toEqual(['skipped', 'skipped']);
});

test('a missing claude is a failure, except with agent: none', async () => {
  const absent = { MOAI_CLAUDE_BIN: undefined, ANTHROPIC_API_KEY: undefined };
  expect((await (await patient()).doctor(absent)).failed).toHaveProperty('claude');
  expect((await (await patient('--agent', 'none')).doctor(absent)).failed).toEqual({});
});

test('moai run says who will be billed, without the key', async () => {
  const { root, moai } = await patient();
  const { stderr } = await moai(root, 'run', '--until-idle');
  expect(stderr).toContain('Runs will be billed to the API key in ANTHROPIC_API_KEY');
  expect(stderr).not.toContain('dummy-key');
});
