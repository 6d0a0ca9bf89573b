import { badInput } from '../errors.ts';

export type Flag = readonly [flags: string, does: string, parse?: (text: string) => unknown];

/** A command. `load` brings in its code, so that no command pays for another's. */
export interface CommandRow {
  readonly group: 'Set up' | 'Work' | 'Look' | 'Decide';
  readonly usage: string;
  readonly does: string;
  readonly example: string;
  readonly flags?: readonly Flag[];
  /** Every argument, even one that looks like a flag, goes to the action in one list. */
  readonly passesArguments?: boolean;
  /** When it runs in an agent's shell. Left out, it never does. */
  readonly forAgents?: 'always' | 'without operands';
  /** The action takes the operands in order, then the flags. */
  readonly load: () => Promise<(...given: never[]) => Promise<void>>;
}

export const count = (name: string, does: string): Flag => [
  `${name} <n>`,
  does,
  text => {
    const digits = text.normalize('NFKC').trim();
    if (!/^[1-9]\d{0,8}$/.test(digits))
      throw badInput(`${name} takes a whole number from 1 up, not "${text}".`);
    return Number(digits);
  },
];
