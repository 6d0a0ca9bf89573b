// The commands and hooks that need no model, as the benchmark runs them.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { HookEvent } from '../src/gates/answer-hook.ts';
import { cli } from '../tests/support/command.ts';
import { putDraft, technicalArticleOf } from './drafts.ts';
import { scratchFolder } from './scratch.ts';
import { asTyped, type Run } from './time-runs.ts';

/** Of each ten seeded items, the eighth waits and the ninth is quarantined. */
const waiting = (round: number) => 10 * round + 8;
const setAside = (round: number) => String(10 * round + 9);

const hookRun = (cwd: string, event: string, fields: object) => ({
  args: ['hook', event],
  input: JSON.stringify({ cwd, session_id: 'bench', hook_event_name: event, ...fields }),
});

/** Every event but PreToolUse, which grows with its input. Two of them refuse, with exit code 2. */
const hookCalls: Record<Exclude<HookEvent, 'PreToolUse'>, { fields: object; exits?: number }> = {
  SessionStart: { fields: { source: 'startup' } },
  ConfigChange: { fields: { source: 'local_settings' }, exits: 2 },
  UserPromptExpansion: { fields: { command_name: 'run-spec', command_args: 'SPEC-NONE-001' }, exits: 2 },
  Stop: { fields: {} },
  SubagentStop: { fields: { agent_id: 'one', agent_type: 'general-purpose' } },
  TeammateIdle: { fields: { agent_id: 'one', teammate_name: 'one' } },
};

export const hooks = Object.fromEntries(
  Object.entries(hookCalls).map(([event, { fields, exits }]): [string, Run] => [
    `The ${event} hook`,
    ({ cwd }) => ({ ...hookRun(cwd, event, fields), exits }),
  ]),
);

export const quick: Record<string, Run> = {
  ...asTyped('--help', 'status', 'list', 'inbox', 'tier'),
  '`explain`': () => ({ args: ['explain', 'git status && npm test 2>&1 | tail -20'] }),
};

export const growing: Record<string, Run> = {
  '`check`, 9 kB and 1 MB': ({ draft }) => ({ args: ['check', draft] }),
  '`explain`, 40 B and 100 kB': ({ command }) => ({ args: ['explain', command] }),
  'The hook, 40 B and 100 kB': ({ cwd, command }) =>
    hookRun(cwd, 'PreToolUse', { tool_name: 'Bash', tool_input: { command } }),
  ...asTyped('stats', 'list --json'),
};

export const others: Record<string, Run> = {
  ...asTyped(
    'show 9',
    'log',
    'log --item 9',
    'allowed',
    'accept',
    'goal arm true',
    'goal status',
    'goal clear',
    'run --dry-run',
  ),
  ...asTyped('run --until-idle', 'completion bash', 'kill', 'resume'),
  '`init`, in a new folder': () => ({ args: ['init', '--yes', scratchFolder()] }),
  '`demo`': () => ({ args: ['demo', join(scratchFolder(), 'demo')] }),
  '`tier TIER`': (_, round) => ({ args: ['tier', round % 2 === 0 ? 'automatic' : 'semi-auto'] }),
  '`approve`': (_, round) => ({ args: ['approve', `${waiting(round)}-1`] }),
  '`reject`': (_, round) => ({ args: ['reject', `${waiting(round + 4)}-1`, '--note', 'No source.'] }),
  '`requeue`': (_, round) => ({ args: ['requeue', setAside(round)] }),
  '`quarantine`': (_, round) => ({ args: ['quarantine', setAside(round)] }),
  '`discard`': (_, round) => ({ args: ['discard', setAside(round)] }),
  '`override`': (_, round) => ({ args: ['override', setAside(round + 4), '--note', 'Our own figure.'] }),
  '`edit`': ({ env }, round) => ({
    args: ['edit', setAside(round + 4)],
    env: { ...env, EDITOR: 'echo More. >>' },
  }),
  '`submit`, 9 kB and 1 MB': ({ cwd, size }, round) => ({
    args: ['submit', putDraft(cwd, round + 1, technicalArticleOf(5000 + round, size.draftBytes))],
  }),
  '`store copy`': () => ({
    args: ['store', 'copy', '.moai/state/moai.db', join(scratchFolder(), 'copy.db')],
  }),
  ...asTyped('init --yes'),
  // Last, since it leaves no project.
  '`uninit`': ({ cwd, env }) => {
    execFileSync(process.execPath, [cli, 'init', '--yes'], { cwd, env, stdio: 'pipe' });
    return { args: ['uninit', '--yes'] };
  },
};
