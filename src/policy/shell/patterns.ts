// A pattern is a word with its variables filled in, and a backslash before each special character that was quoted.
import { absolute } from '../locate.ts';
import { isKnown, unknown } from '../trace.ts';
import { globTest } from '../wildcard.ts';
import { lookUp, type Scope, spend } from './scope.ts';

export const quote = (text: string): string => text.replace(/[\\*?[\]{},~]/g, '\\$&');

export const unquote = (pattern: string): string => pattern.replace(/\\(.)/gs, '$1');

/** The two ends stand for a range of numbers: no rule tells one number from another. */
function rangeOf(inside: string): string[] | undefined {
  const [, first, last] = /^(-?\d+)\.\.(-?\d+)(?:\.\.-?\d+)?$/.exec(inside) ?? [];
  if (first && last) return [first, last];
  if (!/^[a-z]\.\.[a-z](\.\.-?\d+)?$/i.test(inside)) return undefined;
  const [from, to] = [inside.charCodeAt(0), inside.charCodeAt(3)];
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, at) =>
    quote(String.fromCharCode(from + at * Math.sign(to - from))),
  );
}

/** The patterns that the first braces to close give, if there are any. */
function openBraces(pattern: string, scope: Scope): string[] | undefined {
  const open: number[][] = [];
  for (let at = 0; at < pattern.length; at++) {
    const letter = pattern[at];
    if (letter === '\\') at++;
    if (letter === '{') open.push([at]);
    if (letter === ',') open.at(-1)?.push(at);
    const cuts = letter === '}' ? open.pop() : undefined;
    if (!cuts) continue;
    const pieces = cuts.map((cut, next) => pattern.slice(cut + 1, cuts[next + 1] ?? at));
    const choices = pieces.length > 1 ? pieces : rangeOf(pieces[0] ?? '');
    if (!choices) continue;
    const [before, after] = [pattern.slice(0, cuts[0]), pattern.slice(at + 1)];
    const cost = pattern.length + choices.length * (before.length + after.length + 8);
    return spend(scope, cost) ? choices.map(choice => before + choice + after) : [unknown];
  }
  return undefined;
}

export function expandBraces(pattern: string, scope: Scope): string[] {
  if (!pattern.includes('{')) return [pattern];
  const done: string[] = [];
  const waiting = [pattern];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    const choices = openBraces(next, scope);
    if (!choices) done.push(next);
    for (const choice of choices?.reverse() ?? []) waiting.push(choice);
  }
  return done;
}

export function expandTilde(pattern: string, scope: Scope): string {
  return pattern.replace(/^(\w+=)?~([\w.+-]*)(?=\/|$)/, (_, before = '', user: string) => {
    const { home } = scope.shell.trace.context;
    const folders = new Map([
      ['', lookUp(scope, 'HOME')?.[0]],
      ['+', scope.cwd],
      ['-', lookUp(scope, 'OLDPWD')?.[0] ?? unknown],
    ]);
    return before + quote(folders.get(user) ?? (home.endsWith(`/${user}`) ? home : `/home/${user}`));
  });
}

const globLetter = /[*?[]/;

const hasGlob = (pattern: string) =>
  globLetter.test(pattern) && globLetter.test(pattern.replace(/\\./gs, ''));

/** The files that a pattern names. As in the shell, one that names none stays as it is. */
export function expandGlob(pattern: string, scope: Scope): string[] {
  if (!hasGlob(pattern) || !isKnown(pattern) || !isKnown(scope.cwd)) return [unquote(pattern)];
  const { context, assigned } = scope.shell.trace;
  const showsHidden = assigned.has('BASHOPTS') || assigned.has('GLOBIGNORE');
  let found = [''];
  let globbed = false;
  for (const [at, segment] of pattern.split('/').entries()) {
    const mustExist: boolean = hasGlob(segment) || (globbed && !/^\.{0,2}$/.test(segment));
    globbed ||= mustExist;
    const fits = globTest(segment.toLowerCase());
    const isShown = (name: string) => showsHidden || !name.startsWith('.') || /^\\?\./.test(segment);
    const next: string[] = [];
    for (const path of found) {
      const folder = at === 0 ? '' : `${path}/`;
      const entries = mustExist ? context.entries(absolute(scope.cwd, folder)) : [unquote(segment)];
      if (!spend(scope, (entries.length + 1) * (segment.length + 1))) return [unknown];
      for (const name of entries)
        if (!mustExist || (isShown(name) && fits(name.toLowerCase()))) next.push(folder + name);
    }
    found = next;
  }
  return found.length > 0 ? found : [unquote(pattern)];
}
