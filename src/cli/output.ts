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

/** A person gets a screenful. A program gets everything, since it could not be told that there is more. */
export const limitOf = (flags: { readonly json?: boolean; readonly limit?: number }): number =>
  flags.limit ?? (flags.json ? 1e9 : 50);

/** A row as JSON shows it: without the text that is there only for filtering. */
export const withoutSearch = <Row extends { search: string }>({ search: _, ...row }: Row) => row;
