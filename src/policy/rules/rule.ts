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

export const runs =
  (program: RegExp, holds: (command: Command, trace: Trace) => boolean = () => true): Test =>
  trace =>
    trace.commands.some(command => program.test(command.program) && holds(command, trace));

export const runsGit = (verb: string, holds: (flags: Flags) => boolean = () => true, valued = ''): Test =>
  runs(/^git$/, ({ args }) => args[0] === verb && holds(readFlags(args.slice(1), valued)));

/** Each line is a program and its leading operands, with `|` between choices: `npm|pnpm publish`. Rehearsals are left alone. */
export const runsAny =
  (...lines: string[]): Test =>
  ({ commands }) =>
    commands.length > 0 &&
    lines.some(line => {
      const [programs = '', ...operands] = line.split(' ');
      const isChoice = (choices: string, word: string) => `|${choices}|`.includes(`|${word}|`);
      return commands.some(
        ({ program, args }) =>
          isChoice(programs, program) && startsWithOperands(args, operands, isChoice) && !isRehearsal(args),
      );
    });

/** The last word on it decides. After another flag it could be that flag's value, and after `--` a script's. */
function isRehearsal(args: readonly string[]): boolean {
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
