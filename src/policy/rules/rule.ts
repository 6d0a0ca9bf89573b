import type { GuardContext } from '../call.ts';
import { type Flags, readFlags, startsWithOperands } from '../flags.ts';
import type { Command, Touch, Trace } from '../trace.ts';

type Test = (trace: Trace) => boolean;

export interface Rule {
  readonly name: string;
  readonly decision: 'deny' | 'ask';
  readonly when: Test;
  /** Why, and what to do instead. */
  readonly reason: string;
  /** Commands that this rule decides, and near misses that it leaves. A function, so that start-up builds none. */
  readonly examples: () => {
    readonly inWorkspace?: true;
    readonly matches: readonly string[];
    readonly ignores: readonly string[];
  };
}

export const either =
  (...tests: Test[]): Test =>
  trace =>
    tests.some(test => test(trace));

export const shows =
  (sign: Parameters<Trace['signs']['add']>[0]): Test =>
  trace =>
    trace.signs.has(sign);

const grouped = new WeakMap<readonly Command[], [program: string, commands: Command[]][]>();

/** A long script runs a few programs many times, so each rule tests a program's name once. */
function byProgram({ commands }: Trace) {
  const known = grouped.get(commands);
  if (known) return known;
  const groups = new Map<string, Command[]>();
  for (const command of commands) {
    const group = groups.get(command.program);
    if (group) group.push(command);
    else groups.set(command.program, [command]);
  }
  const listed = [...groups];
  grouped.set(commands, listed);
  return listed;
}

export const runs =
  (program: RegExp, holds: (command: Command, trace: Trace) => boolean = () => true): Test =>
  trace =>
    byProgram(trace).some(
      ([name, commands]) => program.test(name) && commands.some(command => holds(command, trace)),
    );

export const runsGit = (verb: string, holds: (flags: Flags) => boolean = () => true, valued = ''): Test =>
  runs(/^git$/, ({ args }) => args[0] === verb && holds(readFlags(args.slice(1), valued)));

const isChoice = (choices: string, word: string) => `|${choices}|`.includes(`|${word}|`);

/** Each line is a program and its leading operands, with `|` between choices: `npm|pnpm publish`. Dry runs are left alone. */
export const runsAny =
  (...lines: string[]): Test =>
  trace =>
    byProgram(trace).some(([program, commands]) =>
      lines.some(line => {
        if (!line.includes(program)) return false;
        const [programs = '', ...operands] = line.split(' ');
        const fits = ({ args }: Command) => startsWithOperands(args, operands, isChoice) && !isDryRun(args);
        return isChoice(programs, program) && commands.some(fits);
      }),
    );

/**
 * Whether the command ends in `--help`, or its last word on dry runs is `--dry-run`. Neither counts right after
 * another flag, whose value it could be, nor after `--`, where it belongs to a script.
 */
function isDryRun(args: readonly string[]): boolean {
  const asksForHelp = /^--(help|version)$/.test(args.at(-1) ?? '');
  const at = asksForHelp ? args.length - 1 : args.findLastIndex(arg => /^--(no-)?dry/.test(arg));
  if (args[at - 1]?.startsWith('-') || args.slice(0, at).includes('--')) return false;
  return (
    asksForHelp || (/^--dry-run(=(true|client|server))?$/.test(args[at] ?? '') && args[at + 1] !== 'false')
  );
}

/** `testFor` is called only if the call changes something, since it may have to look at the disk. */
export const changes =
  (testFor: (context: GuardContext) => (touch: Touch) => boolean): Test =>
  ({ touches, context }) => {
    const changed = touches.filter(touch => touch.kind !== 'read');
    return changed.length > 0 && changed.some(testFor(context));
  };
