import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { localSettings } from '../../src/claude/settings-places.ts';
import { type Loop, nextTurn } from '../../src/store/gate-loops.ts';
import { bash } from '../support/coding.ts';
import { openGated, specId } from '../support/gated.ts';
import { scratch } from '../support/scratch.ts';
import { jsonAt } from '../support/set-up.ts';

const done = { text: 'Done.' };
const blocked = (text: string) => ({ decision: 'block', reason: expect.stringContaining(text) });
const told = (text: string) => ({ code: 0, systemMessage: expect.stringContaining(text) });

test('the Stop hook starts Node only for a goal or an unchecked sync commit, from anywhere in the repository', async () => {
  const site = await openGated('automatic', '');
  const worktree = join(scratch(), 'tree');
  site.git('worktree', 'add', '-q', worktree);
  const script = join(scratch({ 'cli.js': 'process.exit(2)' }), 'cli.js');
  const starts = () =>
    Promise.all(
      [site.root, join(site.root, 'sub'), worktree].map(
        async cwd => (await site.hook('Stop', {}, { cwd, script })).code === 2,
      ),
    );
  expect(await starts()).toEqual([false, false, false]);
  await site.moai('goal', 'arm', 'true');
  expect(await starts()).toEqual([true, true, true]);
  await site.moai('goal', 'clear');
  for (const subject of ['docs: sync', 'chore(SPEC-A-001): sync-phase artifacts']) {
    site.git('commit', '-q', '--allow-empty', '-m', subject);
    site.git('pack-refs', '--all');
    expect(await starts()).toEqual([true, true, false]);
    expect(await site.hook('Stop')).toEqual(told('No checks are configured'));
    expect(await starts()).toEqual([false, false, false]);
  }
});

test('the Stop hook asks git once for each commit', async () => {
  const site = await openGated('automatic', '');
  const bin = scratch({ git: `#!/bin/sh\necho >> "$0.log"; PATH=/usr/bin:/bin exec git "$@"` });
  chmodSync(join(bin, 'git'), 0o755);
  site.env.PATH = `${bin}:${site.env.PATH}`;
  const asked = () => readFileSync(join(bin, 'git.log')).length;
  for (const _ of [1, 2, 3]) expect(await site.hook('Stop')).toEqual({ code: 0 });
  expect(asked()).toBe(1);
  site.git('commit', '-q', '--allow-empty', '-m', 'docs: sync');
  expect(await site.hook('Stop')).toEqual(told('No checks are configured'));
});

test('the sync gate blocks every time, past a later commit too, until the approved commands pass', async () => {
  const site = await openGated();
  await site.addSpec();
  await site.moai('approve', '1-1');
  site.write({ ok: '', [`.moai/specs/${specId}/acceptance.md`]: 'check: true\n' });
  site.git('commit', '-q', '--allow-empty', '-m', `docs(${specId}): sync-phase artifacts`);
  for (const stop_hook_active of [false, true, true]) {
    expect(await site.hook('Stop', { stop_hook_active })).toMatchObject(blocked('$ node greet.js'));
  }
  site.git('commit', '-q', '--allow-empty', '-m', 'fix: nothing');
  expect(await site.hook('Stop')).toMatchObject(blocked('$ node greet.js'));
  expect(site.runs()).toBe(1);
  site.write({ 'greet.js': '' });
  expect(await site.hook('Stop')).toEqual({ code: 0 });
});

test('an advisory sync gate shows the failures and lets the agent stop', async () => {
  const site = await openGated('automatic');
  site.git('commit', '-q', '--allow-empty', '-m', 'docs: sync');
  expect(await site.hook('Stop')).toEqual(told('ok is missing'));
  expect((await site.moai('log')).stdout).toContain('The sync gate failed');
});

test('supervision sends back only an implementing agent, and runs the checks once for both events', async () => {
  const site = await openGated('automatic');
  const read = { message: { content: [{ type: 'tool_use', name: 'Bash', input: { command: 'ls' } }] } };
  const transcript = join(scratch({ 'a.jsonl': JSON.stringify(read) }), 'a.jsonl');
  site.write({ '.claude/agents/mine.md': '---\r\nname: looker\r\ntools: Read, Bash\r\n---\r\nLook.' });
  for (const agent_type of ['Explore', 'Plan', 'looker', 'researcher']) {
    expect(await site.hook('SubagentStop', { agent_type, agent_transcript_path: transcript })).toEqual({
      code: 0,
    });
  }
  const agent = { agent_type: 'builder', agent_id: 'a1' };
  for (const event of ['SubagentStop', 'TeammateIdle', 'SubagentStop']) {
    expect(await site.hook(event, agent)).toMatchObject(blocked('ok is missing'));
  }
  expect(await site.hook('TeammateIdle', agent)).toEqual(told('nothing changed'));
  expect(site.runs()).toBe(1);
});

test.each(['plain', 'launched'] as const)(
  'a %s claude is kept going by each link of the chain',
  async way => {
    const site = await openGated();
    await site.moai('goal', 'arm', 'test -f goal');
    site.git('commit', '-q', '--allow-empty', '-m', 'docs: sync');
    const agent = {
      description: 'Build',
      prompt: 'Build it.',
      subagent_type: 'general-purpose',
      run_in_background: false,
    };
    const subagent = [{ tool: 'Agent', input: agent }, done, bash('touch ok'), done];
    await site[way]([...subagent, bash('mv ok not-ok'), done, bash('touch ok'), done, bash('touch goal')]);
    for (const text of ['The work is not complete', 'The sync gate failed', 'not met yet (turn 1 of 20)']) {
      expect(site.heard()).toContain(text);
    }
    expect(await site.json('goal', 'status')).toMatchObject([{ status: 'met', turns: 1 }]);
  },
);

test('of 30 stops against a goal that cannot be met, moai blocks up to its ceiling and shows it as not met', async () => {
  const site = await openGated('automatic');
  await site.moai('goal', 'arm', 'false', '--max-turns', '5');
  const decisions = [];
  for (let turn = 0; turn < 30; turn++) {
    site.write({ progress: String(turn) });
    decisions.push((await site.hook('Stop', { stop_hook_active: false })).decision);
  }
  expect(decisions).toEqual([...Array(5).fill('block'), ...Array(25).fill(undefined)]);
  expect((await site.moai('goal', 'status')).stdout).toContain('not met, since the ceiling of 5 turns');
});

test("a session's goal binds that session alone, and ends when nothing changes", async () => {
  const site = await openGated('automatic');
  await site.moai('goal', 'arm', 'true exits 3', '--session', 'S1');
  expect(await site.hook('Stop', { session_id: 's2' })).toEqual({ code: 0 });
  for (let turn = 0; turn < 3; turn++)
    expect(await site.hook('Stop')).toMatchObject(blocked('exit code 0, not 3'));
  expect(await site.hook('Stop')).toEqual(told('not met: nothing changed'));
});

test('agents may read goals but not arm or clear them, and bad goals are refused', async () => {
  const site = await openGated('automatic');
  for (const args of [
    ['arm'],
    ['arm', 'x exits 300'],
    ['arm', 'x', '--spec', 'SPEC-NO-001'],
    ['arm', 'x', '--session', '../a'],
  ]) {
    expect((await site.attempt(site.root, 'goal', ...args)).code, args.join()).toBe(2);
  }
  site.env.MOAI_AGENT = '1';
  const codes = [['status'], ['arm', 'true'], ['clear']].map(args =>
    site.attempt(site.root, 'goal', ...args),
  );
  expect((await Promise.all(codes)).map(({ code }) => code)).toEqual([0, 3, 3]);
});

test('no run of states takes a loop past its ceiling', () => {
  const property = fc.property(fc.array(fc.constantFrom('a', 'b')), fc.nat(8), (states, ceiling) => {
    let loop: Loop = { turns: 0 };
    let blocks = 0;
    for (const state of states) {
      const next = nextTurn(loop, { ceiling, state });
      if (typeof next === 'string') continue;
      loop = next;
      blocks++;
    }
    expect(blocks).toBeLessThanOrEqual(ceiling);
    expect(blocks).toBeGreaterThanOrEqual(Math.min(ceiling, states.length, 3));
  });
  fc.assert(property, { seed: 6 });
});

test('a project that was set up before these hooks gets them when its settings follow, with nothing to accept', async () => {
  const site = await openGated('automatic');
  const settings = jsonAt(site.root, localSettings);
  const { PreToolUse, SessionStart, ConfigChange } = settings.hooks;
  const older = { ...settings, hooks: { PreToolUse, SessionStart, ConfigChange } };
  site.write({ [localSettings]: JSON.stringify(older).replace('86400', '30') });
  await site.moai('accept', '--yes');
  await site.moai('run', '--until-idle');
  expect(jsonAt(site.root, localSettings).hooks).toEqual(settings.hooks);
  expect(await site.json('inbox')).toEqual([]);
});
