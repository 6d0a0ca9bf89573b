import type { ParsedScript, SyntaxNode } from 'unbash';
import { absolute, touchOf } from '../locate.ts';
import { maxNesting, type Reach, type Touch, type Trace, unknown } from '../trace.ts';

/** What all the scopes of one call share. */
export interface Shell {
  readonly trace: Trace;
  /** Each of these follows some code and gives what it would print. */
  readonly follow: (node: SyntaxNode | ParsedScript, scope: Scope) => string;
  readonly followText: (text: string, scope: Scope) => string;
  readonly run: (words: readonly string[], scope: Scope) => string;
  /** Whether a word names a program that the guard follows. */
  readonly knows: (word: string, scope: Scope) => boolean;
  readonly functions: Map<string, { readonly body: SyntaxNode; state: 'unused' | 'running' | 'used' }>;
  /** What the call itself has put in files, by path. */
  readonly files: Map<string, string>;
  /** What `git checkout NAME` would overwrite, should the call itself take the branch NAME away. */
  readonly unlessBranch: Touch[];
  depth: number;
  /** How many more characters may be repeated by loops and expansions. It keeps the time linear. */
  fuel: number;
}

export interface Scope {
  readonly shell: Shell;
  readonly parent?: Scope;
  /** Every value is a list, as an array's is. The positional parameters are under `@`. */
  readonly variables: Map<string, readonly string[]>;
  cwd: string;
  /** Where else the shell may stand, because a `cd` may not have happened. */
  strays: readonly string[];
  stdin: string;
}

/** Follows one program, given its arguments, and gives what it would print if that is known. */
export type Handler = (args: readonly string[], scope: Scope) => string | undefined;

/** Takes fuel for some work. False, with nothing taken, if too little is left. */
export function spend({ shell }: Scope, amount: number): boolean {
  if (amount > shell.fuel) return false;
  shell.fuel -= amount;
  return true;
}

/** The text, or unknown text if there is no fuel left to handle it once more. */
export const afford = (scope: Scope, text: string): string => (spend(scope, text.length) ? text : unknown);

export const inputOf = (scope: Scope): string => afford(scope, scope.stdin);

/** What a file holds, where the call itself has put it there. */
export const contentOf = (scope: Scope, name: string): string | undefined => {
  if (name === '-' || name === '/dev/stdin' || name === '/dev/fd/0') return inputOf(scope);
  const content = scope.shell.files.get(absolute(scope.cwd, name));
  return content === undefined ? undefined : afford(scope, content);
};

export function lookUp(scope: Scope | undefined, name: string): readonly string[] | undefined {
  return scope && (scope.variables.get(name) ?? lookUp(scope.parent, name));
}

export function assign(scope: Scope, name: string, values: readonly string[]): void {
  scope.variables.set(name, values);
  scope.shell.trace.assigned.add(name);
}

export const childOf = (scope: Scope, changes?: Partial<Pick<Scope, 'variables' | 'stdin'>>): Scope => ({
  shell: scope.shell,
  parent: scope,
  variables: changes?.variables ?? new Map(),
  cwd: scope.cwd,
  strays: scope.strays,
  stdin: changes?.stdin ?? scope.stdin,
});

/** Follows code that may not run. Afterwards a variable that it changed could have either value. */
export function branch(scope: Scope, follow: (inner: Scope) => string): string {
  const inner = childOf(scope);
  const output = follow(inner);
  for (const [name, values] of inner.variables) {
    const before = lookUp(scope, name) ?? values;
    const isSame = before.length === values.length && values.every((value, at) => value === before[at]);
    scope.variables.set(name, isSame ? values : [unknown]);
  }
  const from = scope.cwd;
  scope.cwd = inner.cwd;
  scope.strays = inner.strays;
  mayStillBeIn(scope, from);
  return output;
}

/** Notes one more folder where the shell may stand. Past a few, it may stand anywhere. */
export function mayStillBeIn(scope: Scope, folder: string): void {
  if (folder === scope.cwd || scope.strays.includes(folder)) return;
  scope.strays = scope.strays.length < 4 ? [...scope.strays, folder] : [unknown];
}

export function moveTo(scope: Scope, folder: string): Scope {
  const from = (start: string) => {
    const path = absolute(start, folder);
    // Each later path is resolved from here, so a folder that only grows would take quadratic time.
    return path.startsWith('/') && spend(scope, path.length * 4) ? path : unknown;
  };
  const cwd = from(scope.cwd);
  scope.strays = scope.strays.map(from).filter(stray => stray !== cwd);
  scope.cwd = cwd;
  return scope;
}

/** Follows code one level deeper, up to the nesting limit. */
export function nested({ shell }: Scope, follow: () => string): string {
  if (shell.depth >= maxNesting) shell.trace.signs.add('too-deep');
  if (shell.trace.signs.has('too-deep')) return unknown;
  shell.depth++;
  const output = follow();
  shell.depth--;
  return output;
}

/** Notes that files are used. It returns nothing, so that a handler whose output is unknown can end with it. */
export function touch(
  scope: Scope,
  kind: Touch['kind'],
  files: readonly string[],
  reach: Reach & { readonly doubtful?: boolean } = {},
): undefined {
  const { trace } = scope.shell;
  for (const name of files) {
    if (name === '' || /^\/dev\/(null|zero|tty|u?random|std(in|out|err)|fd\/\d+)$/.test(name)) continue;
    (reach.doubtful ? trace.doubts : trace.touches).push(touchOf(trace, scope.cwd, kind, name, reach));
    if (name.startsWith('/')) continue;
    for (const stray of scope.strays) trace.doubts.push(touchOf(trace, stray, kind, name, reach));
  }
}
