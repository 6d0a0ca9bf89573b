import { harmless } from '../text/harmless.ts';

export interface Flags {
  readonly json?: boolean;
}

type Line = string | false | undefined;

const joined = (lines: readonly Line[]) =>
  lines.flatMap(line => (typeof line === 'string' ? [`${harmless(line)}\n`] : [])).join('');

/** Results. Whatever a draft or an agent put into them is only text. */
export const print = (lines: readonly Line[]): void => void process.stdout.write(joined(lines));

/** Progress, warnings and errors. */
export const warn = (...lines: Line[]): void => void process.stderr.write(joined(lines));

export const printJson = (value: unknown): void => void process.stdout.write(`${JSON.stringify(value)}\n`);

export function report(flags: Flags, value: unknown, lines: () => readonly Line[]): void {
  if (flags.json) printJson(value);
  else print(lines());
}

export const hasTerminal = (): boolean =>
  Boolean(process.stdin.isTTY && process.stdout.isTTY) && process.env.TERM !== 'dumb';
