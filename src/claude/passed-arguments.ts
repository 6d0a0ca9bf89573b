// The arguments that a person gives to `moai claude`.
import { randomUUID } from 'node:crypto';
import { badInput } from '../errors.ts';
import type { Surfaces } from '../policy/tiers.ts';

const refusals = [
  { flags: ['--bare', '--safe-mode'], why: "it switches moai's hooks off" },
  {
    flags: ['--settings', '--managed-settings'],
    why: "it would replace moai's gates; your own settings can go in .claude/settings.local.json",
  },
  {
    flags: ['--dangerously-skip-permissions', '--allow-dangerously-skip-permissions', '--enable-auto-mode'],
    why: 'the tier decides what needs approval; see "moai tier"',
  },
  { flags: ['--setting-sources', '--add-dir'], why: 'it could widen the sandbox' },
  { flags: ['--permission-prompt-tool'], why: 'a program would approve in place of a person' },
  {
    flags: ['--bg', '--background', '--tmux', '--desktop', '--cloud', '--remote', '--environment'],
    why: "the session would run outside moai's reach",
  },
];

/** From the most approvals to the fewest. */
const modes = ['plan', 'dontAsk', 'manual', 'default', 'acceptEdits', 'auto', 'bypassPermissions'];

export const isAbove = (mode: unknown, limit: string): boolean =>
  modes.indexOf(String(mode)) > modes.indexOf(limit);

interface Flag {
  readonly name: string;
  readonly value: string | undefined;
}

/** Even after `--`, which may itself be only the value of another flag. `-pc` is two flags. */
const flagsIn = (args: readonly string[]): Flag[] =>
  args.flatMap((arg, index) => {
    const next = args[index + 1];
    const long = /^(--[\w-]+)(?:=(.*))?$/s.exec(arg);
    if (long?.[1]) return [{ name: long[1], value: long[2] ?? next }];
    const [, switches = '', last, joined] = /^-(?=[a-z])([chpv]*)([a-z])?(.*)$/s.exec(arg) ?? [];
    return [...switches, ...(last ?? '')].map(letter => ({ name: `-${letter}`, value: joined || next }));
  });

export function refuseUngated(args: readonly string[], tierMode: Surfaces['defaultMode']): void {
  const allowed = modes.slice(0, modes.indexOf(tierMode) + 1);
  for (const { name, value = '' } of flagsIn(args)) {
    const why = refusals.find(({ flags }) => flags.includes(name))?.why;
    if (why) throw badInput(`"moai claude" does not take ${name}: ${why}. Leave it out.`);
    if (name !== '--permission-mode' || allowed.includes(value)) continue;
    throw badInput(
      `This tier does not allow --permission-mode ${value}. Use one of ${allowed.join(', ')}, or see "moai tier".`,
    );
  }
}

const findFlag = (args: readonly string[], ...names: string[]) =>
  flagsIn(args).findLast(({ name }) => names.includes(name));

export const printsOnly = (args: readonly string[]): boolean => findFlag(args, '-p', '--print') !== undefined;

export const continues = (args: readonly string[]): boolean =>
  findFlag(args, '-c', '--continue') !== undefined;

/** The session's id, where it can be known beforehand, and the arguments that make it so. */
export function withSessionId(args: readonly string[]): { sessionId?: string; args: readonly string[] } {
  const given = findFlag(args, '--session-id');
  if (given) return { sessionId: given.value, args };
  const earlier = findFlag(args, '-r', '--resume', '-c', '--continue', '--from-pr', '--teleport');
  if (earlier && !findFlag(args, '--fork-session')) {
    return { sessionId: /^[\da-f-]{36}$/.exec(earlier.value ?? '')?.[0], args };
  }
  const sessionId = randomUUID();
  return { sessionId, args: ['--session-id', sessionId, ...args] };
}
