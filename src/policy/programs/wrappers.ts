import { readFlags } from '../flags.ts';
import {
  assign,
  childOf,
  type Handler,
  inputOf,
  moveTo,
  nested,
  type Scope,
  spend,
  touch,
} from '../shell/scope.ts';
import { unknown } from '../trace.ts';
import { followScript } from './shells.ts';

export const runInner = (words: readonly string[], scope: Scope): string =>
  nested(scope, () => scope.shell.run(words, scope));

/** A scope of its own, moved to each folder in turn. */
export const scopeIn = (scope: Scope, folders: readonly string[]): Scope =>
  folders.reduce(moveTo, childOf(scope));

/** Runs the words that follow any leading `NAME=value`. */
function runAfterAssignments(words: readonly string[], scope: Scope): string {
  const start = words.findIndex(word => !/^(\w+=|-$)/.test(word));
  for (const word of start < 0 ? words : words.slice(0, start)) {
    const [name = '', ...value] = word.split('=');
    assign(scope, name, [value.join('=')]);
  }
  return start < 0 ? unknown : runInner(words.slice(start), scope);
}

/** `valued` lists the flags that take a value; `skip` counts the operands before the command. */
const wrapper =
  (valued = '', skip = 0, chdir = '--chdir'): Handler =>
  (args, scope) => {
    const flags = readFlags(args, valued, 'leading');
    const words = flags.operands.slice(skip);
    return runAfterAssignments(words.slice(words[0] === '--' ? 1 : 0), scopeIn(scope, flags.values(chdir)));
  };

const env: Handler = (args, scope) => {
  const flags = readFlags(args, '-u -C -S -P -a --unset --chdir --split-string --argv0', 'leading');
  const inner = scopeIn(scope, flags.values('-C --chdir'));
  for (const name of flags.values('-u --unset')) assign(inner, name, ['']);
  const [split] = flags.values('-S --split-string');
  if (split === undefined) return runAfterAssignments(flags.operands, inner);
  return followScript(`env ${split} "$@"`, inner, ['env', ...flags.operands]);
};

/** Runs a command with `placeholder` replaced by each item in turn. */
export function runForEach(
  words: readonly string[],
  placeholder: string,
  items: readonly string[],
  scope: Scope,
): string {
  const uses = words.join(' ').split(placeholder).length;
  const cost = items.length * words.join(' ').length + uses * items.join(' ').length;
  const filled = (item: string) => words.map(word => word.replaceAll(placeholder, () => item));
  return (spend(scope, cost) ? items : [unknown])
    .map(item => runInner(filled(item), childOf(scope, { stdin: '' })))
    .join('');
}

const xargs: Handler = (args, scope) => {
  const valued = '-I -J -n -P -L -s -d -E -a --max-args --max-procs --delimiter --arg-file --max-chars';
  const flags = readFlags(args, valued, 'leading');
  const input = flags.has('-a -d --arg-file --delimiter') ? unknown : inputOf(scope).replace(/['"]/g, '');
  const words = flags.operands.length > 0 ? flags.operands : ['echo'];
  const [placeholder = flags.has('-i --replace') ? '{}' : ''] = flags.values('-I -J --replace');
  if (placeholder) return runForEach(words, placeholder, (input.trim() || unknown).split('\n'), scope);
  return runInner([...words, ...input.split(/\s+/).filter(Boolean)], childOf(scope, { stdin: '' }));
};

const parallel: Handler = (args, scope) => {
  const { operands } = readFlags(args, '-j -n -P --jobs', 'leading');
  const cut = operands.includes(':::') ? operands.indexOf(':::') : operands.length;
  const items = cut < operands.length ? operands.slice(cut + 1) : inputOf(scope).trim().split('\n');
  const code = operands.slice(0, cut).join(' ');
  return runForEach(['sh', '-c', code.includes('{}') ? code : `${code} {}`], '{}', items, scope);
};

/** Programs that run the command in their arguments. */
export const wrappers: Record<string, Handler> = {
  env,
  xargs,
  parallel,
  'command builtin': (args, scope) => {
    const flags = readFlags(args, '', 'leading');
    return flags.has('-v -V') ? `/usr/bin/${flags.operands[0]}` : runInner(flags.operands, scope);
  },
  'sudo doas pkexec': wrapper(
    '-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir',
    0,
    '-D --chdir',
  ),
  'nohup setsid busybox toybox unbuffer caffeinate chronic noglob nocorrect cross-env shx corepack xvfb-run':
    wrapper(),
  exec: wrapper('-a'),
  time: (args, scope) => {
    const flags = readFlags(args, '-f -o --format --output', 'leading');
    touch(scope, 'write', flags.values('-o --output'));
    return runAfterAssignments(flags.operands, childOf(scope));
  },
  'nice ionice': wrapper('-n -c --adjustment --class'),
  stdbuf: wrapper('-i -o -e'),
  'strace ltrace': wrapper('-o -e -p -s'),
  'dotenv env-cmd': wrapper('-e -f -v -c'),
  'timeout gtimeout': wrapper('-s -k --signal --kill-after', 1),
  'taskset chrt chroot': wrapper('', 1),
  flock: (args, scope) => {
    const [, ...words] = readFlags(args, '-w -E --timeout', 'leading').operands;
    return runInner(/^(-c|--command)$/.test(words[0] ?? '') ? ['sh', ...words] : words, childOf(scope));
  },
};
