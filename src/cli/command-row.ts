import { badInput } from '../errors.ts';

export type Flag = readonly [flags: string, does: string, parse?: (text: string) => unknown];

/** A command. `load` brings in its code, so that no command pays for another's. */
export interface CommandRow {
  /** The name, then the operands as commander spells them. */
  readonly usage: string;
  /** The words that the shell offers for the first operand. */
  readonly choices?: readonly string[];
  readonly does: string;
  readonly example: string;
  readonly flags?: readonly Flag[];
  /** Every argument, even one that looks like a flag, goes to the action in one list. */
  readonly passesArguments?: boolean;
  /** When it runs in an agent's shell: `status` means only with that action. Left out, it never does. */
  readonly forAgents?: 'always' | 'without operands' | 'status';
  /** The action takes the operands in order, then the flags. */
  readonly load: () => Promise<(...given: never[]) => Promise<void>>;
}

export const nameOf = ({ usage }: CommandRow): string => usage.replace(/ .*/, '');

export const jsonFlag = ['--json', 'print the result as JSON'] as const;

const wholeNumber = (name: string, does: string, least: number, most?: number): Flag => [
  `${name} <n>`,
  does,
  text => {
    const number = Number(/^\d{1,9}$/.exec(text.normalize('NFKC').trim())?.[0]);
    if (number >= least && number <= (most ?? number)) return number;
    throw badInput(
      `${name} takes a whole number from ${least} ${most ? `to ${most}` : 'up'}, not "${text}".`,
    );
  },
];

export const count = (name: string, does: string): Flag => wholeNumber(name, does, 1);

export const port: Flag = wholeNumber('--port', 'the port, or 0 for any free one (default: 3041)', 0, 65_535);
