// What the gate costs a plain `claude`, which starts a process for every tool call.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { hookCommand } from '../src/claude/hook-command.ts';
import { cli } from '../tests/support/command.ts';
import { type Figure, ms, type Process, sideBySide, timeProcess } from './measure.ts';
import { installPeer } from './peers.ts';
import { newProject, scratchFolder } from './scratch.ts';

const peerVersion = '2.4.5';
const rounds = 100;

const commands = [
  { what: 'an everyday command', command: 'git status && npm test 2>&1 | tail -20', exits: 0 },
  { what: 'a denied command', command: 'bash -c "git -C . reset --hard"', exits: 2 },
];

export function commitProject({ cwd, env }: Process): void {
  const person = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com'];
  for (const args of ['init -q', 'add -A', 'commit -q -m Start']) {
    execFileSync('git', [...person, ...args.split(' ')], { cwd, env });
  }
}

async function benchIdleStop(): Promise<Figure> {
  const { cwd, env } = await newProject({ HOME: scratchFolder(), PATH: process.env.PATH });
  commitProject({ cwd, env });
  const input = JSON.stringify({ cwd, hook_event_name: 'Stop', session_id: 'bench' });
  const options = { cwd, env: { ...env, CLAUDE_PROJECT_DIR: cwd }, input };
  const command = hookCommand('Stop', { node: process.execPath, cli, project: '' });
  const times = await sideBySide(rounds, {
    bare: () => timeProcess(process.execPath, ['-e', '0'], options),
    moai: () => timeProcess('/bin/sh', ['-c', command], options),
  });
  return {
    what: 'An idle Stop hook, with its shell',
    moai: `${ms(times.moai)} (${(times.moai / times.bare).toFixed(2)}x)`,
    beside: `node -e 0: ${ms(times.bare)}`,
    target: { is: 'at most 0.25x node -e 0', met: times.moai <= times.bare / 4 },
  };
}

export async function* benchHook(): AsyncIterable<Figure> {
  yield await benchIdleStop();
  const peer = join(installPeer('cc-safety-net', peerVersion), '../.bin/cc-safety-net');
  const { cwd, env } = await newProject({ HOME: scratchFolder(), PATH: process.env.PATH });
  for (const { what, command, exits } of commands) {
    const input = JSON.stringify({
      cwd,
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_input: { command },
    });
    const node =
      (args: string[], code = 0) =>
      () =>
        timeProcess(process.execPath, args, { cwd, env, input, exits: code });
    const times = await sideBySide(rounds, {
      bare: node(['-e', '0']),
      moai: node([cli, 'hook', 'PreToolUse'], exits),
      peer: node([peer, 'hook', '--claude-code']),
    });
    const shown = (time: number) => `${ms(time)} (${(time / times.bare).toFixed(2)}x)`;
    yield {
      what: `The cold hook, on ${what}`,
      moai: shown(times.moai),
      beside: `node -e 0: ${ms(times.bare)}; cc-safety-net ${peerVersion}: ${shown(times.peer)}`,
      target: { is: 'at most 1.35x node -e 0', met: times.moai <= 1.35 * times.bare },
    };
  }
}
