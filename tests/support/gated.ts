import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { hookCommand } from '../../src/claude/hook-command.ts';
import type { HookAnswer } from '../../src/claude/hook-wire.ts';
import { type Reply, startScriptedModel } from '../../src/claude/scripted-model.ts';
import { paths } from '../../src/project/paths.ts';
import { claudeBin } from './claude.ts';
import { cli, endOf, startMoai } from './command.ts';
import { scratch, writeFiles } from './scratch.ts';
import { newUser } from './set-up.ts';
import { specFiles, under } from './specs.ts';

export const specId = 'SPEC-GREET-001';

/** It passes while the file `ok` exists, and notes each of its runs. */
const check = 'echo ran >> runs.log; test -f ok || { echo "ok is missing"; exit 1; }';

/** A repository that `moai init` has set up, for a plain `claude`, for `moai claude` and for bare hook calls. */
export async function openGated(tier = 'semi-auto', config = 'checks: [sh check.sh]') {
  let steps: Reply[] = [];
  const model = await startScriptedModel(
    ({ tools }) => (tools.length > 0 && steps.shift()) || { text: 'Done.' },
  );
  onTestFinished(() => model.close());
  const user = newUser(model.url);
  const { env } = user;
  const root = join(scratch(), "Ann's 記事 (new) $x");
  writeFiles(user.home, {
    '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[alias]\nci = commit\n',
  });
  writeFiles(root, {
    [paths.pipeline]: `agent: none\n${config}\ncontent:\n  blog: { publish: [{ to: folder, path: out }] }\n`,
    'check.sh': check,
    '.gitignore': 'runs.log\n',
    'sub/keep': '',
  });
  const git = (...args: string[]) => user.git(root, ...args).trim();
  const moai = (...args: string[]) => user.moai(root, ...args);
  git('init', '-q', '-b', 'main');
  await moai('init', '--yes', '--autonomy-tier', tier);
  git('add', '-A');
  git('commit', '-q', '-m', 'Start');
  const has = (name: string) => existsSync(join(root, name));
  const json = async (...args: string[]) => JSON.parse((await moai(...args, '--json')).stdout);

  /** Runs the command that the settings hold, as Claude Code does. */
  async function hook(event: string, payload: object = {}, { cwd = root, script = cli } = {}) {
    const command = hookCommand(event, { node: process.execPath, cli: script, project: '' });
    const child = spawn('/bin/sh', ['-c', command], { cwd, env: { ...env, CLAUDE_PROJECT_DIR: cwd } });
    child.stdin.on('error', () => {}).end(JSON.stringify({ cwd, session_id: 's1', ...payload }));
    const { code, stdout } = await endOf(child).ended;
    const answer: HookAnswer = JSON.parse(stdout || '{}');
    return { code, ...answer, ...answer.hookSpecificOutput };
  }

  // Every call is allowed beforehand, so that only a gate can stop one.
  const flags = (prompt: string) => ['-p', prompt, '--allowedTools', 'Bash', 'Write', 'Skill', 'Agent'];
  return {
    ...user,
    root,
    model,
    git,
    moai,
    json,
    has,
    hook,
    bash: (command: string) => hook('PreToolUse', { tool_name: 'Bash', tool_input: { command } }),
    write: (files: Record<string, string>) => writeFiles(root, files),
    runs: () => (has('runs.log') ? readFileSync(join(root, 'runs.log'), 'utf8').split('\n').length - 1 : 0),
    results: () => model.requests.at(-1)?.toolResults.map(({ text }) => text) ?? [],
    heard: () => JSON.stringify(model.requests.map(({ body }) => body.messages)),
    plain(script: Reply[], prompt = 'Work.') {
      steps = script;
      return endOf(spawn(claudeBin, flags(prompt), { cwd: root, env, stdio: ['ignore', 'pipe', 'pipe'] }))
        .ended;
    },
    launched(script: Reply[], prompt = 'Work.', ...args: string[]) {
      steps = script;
      const { child, ended } = startMoai(['claude', ...args, ...flags(prompt)], { cwd: root, env });
      child.stdin?.end();
      onTestFinished(async () => {
        child.kill('SIGTERM');
        await ended;
      });
      return ended;
    },
    /** Leaves the SPEC waiting for its Kickoff Approval, as the request 1-1. */
    async addSpec() {
      writeFiles(root, under(`${paths.specs}/${specId}`, specFiles()));
      await moai('spec', 'add', `${paths.specs}/${specId}`);
      await moai('run', '--until-idle');
    },
  };
}
