// What the gate costs a plain `claude`, which starts a process for every tool call.
import { join } from 'node:path';
import { cli } from '../tests/support/command.ts';
import { type Figure, ms, sideBySide, timeProcess } from './measure.ts';
import { installPeer } from './peers.ts';
import { newProject, scratchFolder } from './scratch.ts';

const peerVersion = '2.4.5';
const rounds = 100;

const commands = [
  { what: 'an everyday command', command: 'git status && npm test 2>&1 | tail -20', exits: 0 },
  { what: 'a denied command', command: 'bash -c "git -C . reset --hard"', exits: 2 },
];

export async function* benchHook(): AsyncIterable<Figure> {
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
