import { execFileSync, spawn } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launchClaude } from '../../src/claude/launch.ts';
import type { Launch } from '../../src/claude/launch-arguments.ts';
import type { LaunchOptions } from '../../src/claude/launch-options.ts';
import type { Reply } from '../../src/claude/scripted-model.ts';
import { repository, scriptedLaunch } from '../support/agent-jobs.ts';
import { claudeBin } from '../support/claude.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

const task: Launch = { systemPrompt: 'Answer.', message: [{ type: 'text', text: 'Hello' }], tools: ['Read'] };
const readSomething: Reply = { tool: 'Read', input: { file_path: 'none.md' } };

const withEnv = (options: LaunchOptions, env: NodeJS.ProcessEnv) => ({
  ...options,
  env: { ...options.env, ...env },
});

/** Puts a shell script in the place of `claude`. */
function wrapped(options: LaunchOptions, script: string) {
  const path = join(scratch({ claude: `#!/bin/sh\n${script}\n` }), 'claude');
  chmodSync(path, 0o755);
  return withEnv(options, { MOAI_CLAUDE_BIN: path });
}

/** The real `claude`, with a child that ignores SIGTERM. */
const withChild = (options: LaunchOptions) =>
  wrapped(options, `(trap '' TERM; exec sleep 300) &\necho $$ $! > "$HOME/pids"\nexec ${claudeBin} "$@"`);

function stillAlive(home: string): string[] {
  const pids = readFileSync(join(home, 'pids'), 'utf8').trim().split(' ');
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' });
  return pids.filter(pid => new RegExp(`^ *${pid} +[^Z ]`, 'm').test(rows));
}

test('a run gives what was said, its cost and what it is doing', async () => {
  const { options } = await scriptedLaunch(request =>
    request.toolResults.length ? { text: 'Done' } : readSomething,
  );
  const activities: string[] = [];
  const run = await launchClaude(task, { ...options, onActivity: doing => activities.push(doing) });
  expect(run.failure).toBeUndefined();
  expect([...run.transcript.said.values()]).toEqual(['Done']);
  expect(run.costUsd).toBeGreaterThan(0);
  expect(activities).toEqual(['thinking', 'reading none.md', 'thinking']);
});

test.each([
  [401, 'OAuth session expired and could not be refreshed', 'unavailable', 'log in'],
  [400, 'Your credit balance is too low to access the Anthropic API.', 'unavailable', 'no credit'],
  [404, 'model: none', 'unavailable', '"models"'],
  [429, 'Rate limit reached', 'limit', 'rate limit'],
  [400, 'prompt is too long: 1200000 tokens > 1000000 maximum', 'error', 'too long'],
  [500, 'Internal server error', 'error', '500'],
  [529, 'Overloaded', 'error', '529'],
])('HTTP %i "%s" is %s, in the same words each time', async (status, message, kind, words) => {
  let count = 0;
  const { options } = await scriptedLaunch(() => ({
    status,
    message,
    headers: { 'request-id': `req_${count++}` },
  }));
  const [first, second] = await Promise.all([launchClaude(task, options), launchClaude(task, options)]);
  expect(first.failure).toEqual({ kind, message: expect.stringContaining(words) });
  expect(second.failure).toEqual(first.failure);
  expect(first.transcript.said.size).toBe(0);
});

test('no login at all says to log in', async () => {
  const { options } = await scriptedLaunch(() => ({ text: 'Hi' }));
  const { failure } = await launchClaude(task, withEnv(options, { ANTHROPIC_API_KEY: undefined }));
  expect(failure).toEqual({ kind: 'unavailable', message: expect.stringContaining('log in') });
});

test('a usage limit says when it lifts', async () => {
  const reset = Math.floor(Date.now() / 1000) + 3600;
  const headers = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': String(reset),
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
  };
  const { options } = await scriptedLaunch(() => ({ status: 429, message: 'Limit reached', headers }));
  const subscriber = withEnv(options, {
    ANTHROPIC_API_KEY: undefined,
    CLAUDE_CODE_OAUTH_TOKEN: 'dummy-token',
  });
  expect((await launchClaude(task, subscriber)).failure).toMatchObject({
    kind: 'limit',
    resumeAt: reset * 1000,
  });
});

test('a run that is ended while it waits out a rate limit has met a limit, not an error', async () => {
  const reply = { status: 429, message: 'Slow down', headers: { 'retry-after': '30' } };
  const { options } = await scriptedLaunch(() => reply, { silenceSeconds: 3 });
  const { failure } = await launchClaude(task, withEnv(options, { CLAUDE_CODE_MAX_RETRIES: '2' }));
  expect(failure?.kind).toBe('limit');
});

test.each([
  [
    'echo \'{"type":"result","subtype":"success","is_error":true,"result":"API Error: Rate limit reached"}\'',
    'limit',
  ],
  ['echo "OAuth session expired and could not be refreshed" >&2; exit 1', 'unavailable'],
  ['echo "error: unknown option \'--restricted\'" >&2; exit 1', 'unavailable'],
  ['echo \'{"type":"result","subtype":"success","is_error":false,"result":"ok"}\'; exit 1', 'error'],
  ['echo \'{"type":"assistant"}\'; echo \'{"type":"result","subtype":"success","is_error":false}\'', 'error'],
  ['echo "not JSON"', 'error'],
  ['kill -9 $$', 'error'],
])('a client that does `%s` is %s', async (script, kind) => {
  const { options } = await scriptedLaunch(() => ({ silent: true }));
  expect((await launchClaude(task, wrapped(options, script))).failure?.kind).toBe(kind);
});

test('claude is found on PATH, and without one the message gives both ways on', async () => {
  const { options } = await scriptedLaunch(() => ({ text: 'Hi' }));
  const none = await launchClaude(task, withEnv(options, { MOAI_CLAUDE_BIN: undefined }));
  expect(none).toMatchObject({ costUsd: 0, failure: { kind: 'unavailable' } });
  expect(none.failure?.message).toMatch(/npm install.*agent: none/);
  const PATH = `${options.env.PATH}:${join(claudeBin, '..')}`;
  expect((await launchClaude(task, withEnv(options, { MOAI_CLAUDE_BIN: '', PATH }))).failure).toBeUndefined();
});

test("the user's key helper and variables are carried over, but not their effort", async () => {
  const { options, requests } = await scriptedLaunch(() => ({ text: 'Hi' }));
  const { ANTHROPIC_BASE_URL } = options.env;
  const settings = {
    apiKeyHelper: 'echo helper-key-$MOAI_AGENT',
    env: { ANTHROPIC_BASE_URL, CLAUDE_CODE_EFFORT_LEVEL: 'low' },
  };
  const env = {
    CLAUDE_CONFIG_DIR: scratch({ 'settings.json': `\ufeff${JSON.stringify(settings)}\r\n` }),
    ANTHROPIC_BASE_URL: `${ANTHROPIC_BASE_URL}/elsewhere`,
    ANTHROPIC_API_KEY: undefined,
  };
  expect((await launchClaude(task, withEnv(options, env))).failure).toBeUndefined();
  expect(requests[0]?.headers['x-api-key']).toBe('helper-key-1');
  expect(requests[0]?.body.output_config).toEqual({ effort: 'high' });
});

test('broken user settings stop the launch, naming the line but not what is on it', async () => {
  const { options, home, requests } = await scriptedLaunch(() => ({ text: 'Hi' }));
  writeFiles(home, { '.claude/settings.json': '{\n"env": {"KEY": "secret",}\n}' });
  const { failure } = await launchClaude(task, options);
  expect(failure).toEqual({ kind: 'unavailable', message: expect.stringContaining('settings.json:2') });
  expect(failure?.message).not.toContain('secret');
  expect(requests).toEqual([]);
});

test('settings that the client drops in silence fail the launch', async () => {
  const { options } = await scriptedLaunch(() => ({ text: 'Hi' }));
  const { failure } = await launchClaude({ ...task, settings: { permissions: { deny: 3 } } }, options);
  expect(failure).toEqual({ kind: 'unavailable', message: expect.stringContaining('rejected the settings') });
});

test.each([
  [{ turns: 2 }, 'limit of 2 turns'],
  [{ launchUsd: 0.0001 }, 'cost limit'],
  [{ seconds: 1, turns: 10_000, launchUsd: 1000 }, 'time limit of 1 seconds'],
])('an agent that never finishes is ended by %o', async (limits, words) => {
  const { options } = await scriptedLaunch(() => readSomething, limits);
  const { failure } = await launchClaude(task, options);
  expect(failure).toEqual({ kind: 'error', message: expect.stringContaining(words) });
});

test('an agent that goes silent after a tool result is ended with its children', async () => {
  const { options, home } = await scriptedLaunch(
    request => (request.toolResults.length ? { silent: true } : readSomething),
    { silenceSeconds: 2 },
  );
  const run = await launchClaude(task, withChild(options));
  expect(run.failure).toEqual({ kind: 'error', message: expect.stringContaining('silent for 2 seconds') });
  expect(run.costUsd).toBeUndefined();
  await expect.poll(() => stillAlive(home)).toEqual([]);
});

test('a client that ignores SIGTERM is killed', async () => {
  const { options } = await scriptedLaunch(() => ({ silent: true }), { silenceSeconds: 0.5 });
  const { failure } = await launchClaude(task, wrapped(options, "trap '' TERM; sleep 300"));
  expect(failure?.message).toContain('silent');
});

test('an abort stops the agent and its children, and starts no other', async () => {
  const controller = new AbortController();
  const { options, home, requests } = await scriptedLaunch(() => {
    controller.abort();
    return { silent: true };
  });
  const abortable = { ...withChild(options), signal: controller.signal };
  expect((await launchClaude(task, abortable)).failure?.kind).toBe('stopped');
  await expect.poll(() => stillAlive(home)).toEqual([]);
  expect(await launchClaude(task, abortable)).toMatchObject({ costUsd: 0, failure: { kind: 'stopped' } });
  expect(requests).toHaveLength(1);
});

test.each([
  [{ text: 'Hi' }, undefined],
  [{ status: 500, message: 'Connection lost' }, 'stopped'],
])('after the machine has slept, %o gives %s', async (reply, kind) => {
  onTestFinished(() => void vi.useRealTimers());
  const { options } = await scriptedLaunch(() => {
    vi.setSystemTime(Date.now() + 8 * 3600_000);
    return reply;
  });
  expect((await launchClaude(task, options)).failure?.kind).toBe(kind);
});

test('when moai is killed, the agent and its children die and its files go', async () => {
  const { options, home, requests } = await scriptedLaunch(() => ({ silent: true }));
  const contents = `import { launchClaude } from './src/claude/launch.ts';
    await launchClaude(${JSON.stringify(task)}, ${JSON.stringify(withChild(options))});`;
  const outfile = join(home, 'parent.mjs');
  buildSync({
    stdin: { contents, resolveDir: repository },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
  const temporary = scratch();
  const parent = spawn(process.execPath, [outfile], { env: { TMPDIR: temporary }, stdio: 'ignore' });
  onTestFinished(() => void parent.kill('SIGKILL'));
  await expect.poll(() => requests.length).toBe(1);
  const folder = join(temporary, readdirSync(temporary).join());
  expect(stillAlive(home)).toHaveLength(2);
  expect(existsSync(join(folder, 'settings.json'))).toBe(true);

  parent.kill('SIGKILL');
  await expect.poll(() => stillAlive(home)).toEqual([]);
  await expect.poll(() => existsSync(folder)).toBe(false);
});
