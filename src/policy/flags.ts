/** A set, written as one string with spaces between its members. */
export const names = (list: string): ReadonlySet<string> => new Set(list.split(' '));

export interface Flags {
  /** Each flag by itself, without its value: `-rf` gives `-r` and `-f`. */
  readonly given: readonly string[];
  readonly operands: readonly string[];
  /** Whether any of these is given. A long flag counts when abbreviated too. */
  readonly has: (list: string) => boolean;
  readonly values: (list: string) => string[];
}

/** Whether `given` is the flag, or an abbreviation of a long one. */
export const spells = (given: string, flag: string): boolean =>
  given === flag || (given.length > 2 && given.startsWith('--') && flag.startsWith(given));

/** The lists are literals in the handlers and rules, so there are only so many. */
const splitLists = new Map<string, readonly string[]>();

function isAmong(list: string, given: string): boolean {
  const flags = splitLists.get(list) ?? list.split(' ');
  splitLists.set(list, flags);
  return given.startsWith('--') ? flags.some(flag => spells(given, flag)) : flags.includes(given);
}

/**
 * Reads arguments as getopt does. `valued` lists the flags that take a value.
 * With `leading`, flags end at the first operand, as they do for a program that runs another.
 */
export function readFlags(args: readonly string[], valued = '', where?: 'leading'): Flags {
  const takesValue = (flag: string) => isAmong(valued, flag);
  const found: [flag: string, value?: string][] = [];
  const operands: string[] = [];
  let ended = false;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (ended || arg === '-' || !arg.startsWith('-')) {
      operands.push(arg);
      ended ||= where === 'leading';
    } else if (arg === '--') {
      ended = true;
    } else if (arg.startsWith('--') || takesValue(arg)) {
      const equals = arg.indexOf('=');
      if (equals > 0) found.push([arg.slice(0, equals), arg.slice(equals + 1)]);
      else found.push(takesValue(arg) ? [arg, args[++at]] : [arg]);
    } else {
      const letters = [...new Set(arg.slice(1))];
      const last = letters.findIndex(letter => takesValue(`-${letter}`));
      for (const letter of last < 0 ? letters : letters.slice(0, last)) found.push([`-${letter}`]);
      const letter = letters[last];
      if (letter) found.push([`-${letter}`, arg.slice(arg.indexOf(letter, 1) + 1) || args[++at]]);
    }
  }
  const given = found.map(([flag]) => flag);
  const values = (list: string) =>
    found.flatMap(([flag, value]) => (value !== undefined && isAmong(list, flag) ? [value] : []));
  return { given, operands, values, has: list => given.some(flag => isAmong(list, flag)) };
}

/** Whether the operands start with these, passing over any that may be a flag's value: `kubectl -n web delete`. */
export function startsWithOperands(
  args: readonly string[],
  wanted: readonly string[],
  fits = (want: string, arg: string) => want === arg,
): boolean {
  let next = 0;
  for (const [at, arg] of args.entries()) {
    const want = wanted[next];
    if (want === undefined) break;
    if (/^[-+]/.test(arg)) continue;
    if (fits(want, arg)) next++;
    else if (!/^-[^=]*$/.test(args[at - 1] ?? '')) return false;
  }
  return next === wanted.length;
}
