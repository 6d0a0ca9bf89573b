import { basename } from 'node:path';
import { absolute, exists, isWithin } from '../locate.ts';
import { constitutionOf, stateOf } from '../places.ts';
import { type Handler, type Scope, spend, touch } from '../shell/scope.ts';
import { unknown } from '../trace.ts';
import { globTest } from '../wildcard.ts';
import { runForEach, scopeIn } from './wrappers.ts';

interface Entry {
  readonly path: string;
  readonly isFolder: boolean;
}

const isNameTest = (word = '') => /^-i?(name|path|wholename)$/.test(word);

/** The guarded files below a folder, spelled as `find` would print them. */
function guardedBelow(start: string, scope: Scope): Entry[] {
  const { context } = scope.shell.trace;
  const folder = context.realPath(absolute(scope.cwd, start));
  const places = [...constitutionOf(context), ...stateOf(context)].filter(
    place => isWithin(folder, place) && exists(place, context),
  );
  // The folders above a guarded place can be found too, and removed with it.
  const above = places.flatMap(place => /^.*\/\.(?:moai|claude)(?=\/)/.exec(place) ?? []);
  const entries = [...new Set(above)]
    .filter(path => isWithin(folder, path))
    .map(path => ({ path, isFolder: true }));
  for (const path of places) {
    if (!spend(scope, path.length)) return [{ path: unknown, isFolder: false }];
    const children = context.entries(path);
    entries.push({ path, isFolder: children.length > 0 });
    for (const child of children) places.push(`${path}/${child}`);
  }
  return entries.map(entry => ({
    ...entry,
    path: start.replace(/\/$/, '') + entry.path.slice(folder.replace(/\/$/, '').length),
  }));
}

/** Reads the tests on names and types. Any other test is taken to hold, which can only find more. */
function readTests(words: readonly string[]) {
  const wanted: string[] = [];
  const keeps: ((path: string) => boolean)[] = [];
  const drops: ((path: string) => boolean)[] = [];
  let isOpen = false;
  for (const [at, word] of words.entries()) {
    const isOr = /^(-o|-or|,)$/.test(word);
    if (isOr && words[at - 1] !== '-prune' && !isNameTest(words[at + 1])) isOpen = true;
    if (/^(!|-not)$/.test(word) && words[at + 1] === '(') isOpen = true;
    if (!isNameTest(word)) continue;
    const pattern = words[at + 1] ?? '';
    const fits = globTest(pattern.toLowerCase().replaceAll(unknown, '*'));
    const isName = /^-i?name$/.test(word);
    const test = (path: string) => fits((isName ? basename(path) : path).toLowerCase());
    const isDropped =
      /^(!|-not)$/.test(words[at - 1] ?? '') || (words[at + 2] === '-prune' && words[at + 3] === '-o');
    (isDropped ? drops : keeps).push(test);
    if (!isDropped) wanted.push(basename(pattern).replace(/(?<=.)\*$/, ''));
  }
  const hasOr = words.some(word => /^(-o|-or)$/.test(word));
  const type =
    hasOr || !words.includes('-type') || words.includes('!') ? undefined : words[words.indexOf('-type') + 1];
  const finds = ({ path, isFolder }: Entry) => {
    if (isOpen || path === unknown) return true;
    if (words.includes('-empty') || type === (isFolder ? 'f' : 'd') || type === 'l') return false;
    return (keeps.length === 0 || keeps.some(test => test(path))) && !drops.some(test => test(path));
  };
  return { finds, samples: wanted.length > 0 ? wanted : ['*'] };
}

/** Only a lone `-maxdepth` that leads the tests is sure to be the option, and not another test's value. */
function maxDepthIn([first, depth = '', ...rest]: readonly string[]): number {
  return first === '-maxdepth' && /^\d+$/.test(depth) && !rest.includes(first) ? Number(depth) : Infinity;
}

/** For an entry that lies deeper than `find` goes, the folder above it that is found instead. */
function cutToDepth(entry: Entry, start: string, maxDepth: number): Entry {
  const steps = entry.path.slice(start.length).split('/').filter(Boolean);
  if (steps.length <= maxDepth) return entry;
  return { path: [start.replace(/\/$/, ''), ...steps.slice(0, maxDepth)].join('/') || '/', isFolder: true };
}

/** The tree is not searched. What is found is a sample for each name that is asked for, and each guarded file that fits. */
export const followFind: Handler = (args, scope) => {
  const rest = args.slice(
    Math.max(
      0,
      args.findIndex(arg => !/^-[HLPEx]$/.test(arg)),
    ),
  );
  const cut = rest.findIndex(arg => /^[-(!]/.test(arg));
  const starts = cut === 0 || rest.length === 0 ? ['.'] : rest.slice(0, cut < 0 ? undefined : cut);
  const tests: string[] = [];
  const actions: string[][] = [];
  let action: string[] | undefined;
  for (const word of cut < 0 ? [] : rest.slice(cut)) {
    if (!action && /^-(exec|ok)(dir)?$/.test(word)) {
      action = [word];
      actions.push(action);
    } else if (word === ';' || (word === '+' && action?.at(-1) === '{}')) action = undefined;
    else (action ?? tests).push(word);
  }
  const { finds, samples } = readTests(tests);
  const maxDepth = maxDepthIn(tests);
  const foundIn = (start: string) => {
    const guarded = guardedBelow(start, scope);
    if (!spend(scope, (guarded.length + 1) * (tests.length + start.length))) return [unknown];
    const fitting = guarded.map(entry => cutToDepth(entry, start, maxDepth)).filter(finds);
    return [...samples.map(name => `${start}/${name}`), ...new Set(fitting.map(entry => entry.path))];
  };
  const found = starts.flatMap(foundIn);
  if (tests.includes('-delete')) touch(scope, 'remove', found, { deep: true });
  touch(
    scope,
    'write',
    tests.filter((_, at) => /^-f(print[0f]?|ls)$/.test(tests[at - 1] ?? '')),
  );
  const outputs = actions.map(([kind = '', ...words]) => {
    if (!kind.endsWith('dir')) return runForEach(words, '{}', found, scope);
    const paths = found.map(path => absolute(scope.cwd, path));
    return runForEach(words, '{}', paths, scopeIn(scope, [unknown]));
  });
  if (tests.includes('-printf')) return unknown;
  return actions.length > 0 ? outputs.join('') : `${found.join('\n')}\n`;
};
