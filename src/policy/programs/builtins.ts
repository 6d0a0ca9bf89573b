import { readFlags } from '../flags.ts';
import { physical } from '../locate.ts';
import { assign, type Handler, inputOf, lookUp, moveTo, type Scope } from '../shell/scope.ts';
import { isKnown, unknown } from '../trace.ts';

function enter(scope: Scope, folder: string): string {
  scope.variables.set('OLDPWD', [scope.cwd]);
  moveTo(scope, folder);
  return '';
}

const cd: Handler = (args, scope) => {
  const flags = readFlags(args);
  const [folder = lookUp(scope, 'HOME')?.[0] ?? unknown] = flags.operands;
  if (folder === '-') return enter(scope, lookUp(scope, 'OLDPWD')?.[0] ?? unknown);
  if (lookUp(scope, 'CDPATH') && !/^[./]/.test(folder)) return enter(scope, unknown);
  return enter(scope, flags.has('-P') ? physical(scope.cwd, folder, scope.shell.trace) : folder);
};

const read: Handler = (args, scope) => {
  const flags = readFlags(args, '-a -d -n -N -p -t -u');
  const line = inputOf(scope).trim();
  const isWhole = flags.operands.length < 2 && !line.includes('\n') && !flags.has('-a -n -N -u');
  for (const name of ['REPLY', ...flags.operands, ...flags.values('-a')])
    assign(scope, name, [isWhole ? line : unknown]);
  return '';
};

/** Plain assignments are made as the words are expanded. These are the quoted ones, and references. */
const declare: Handler = (args, scope) => {
  const flags = readFlags(args);
  for (const operand of flags.operands) {
    const [, name, value] = /^(\w+)(?:=(.*))?$/s.exec(operand) ?? [];
    if (name && flags.has('-n -l -u')) assign(scope, name, [unknown]);
    else if (name && value !== undefined) assign(scope, name, [value]);
  }
  return '';
};

const setEach =
  (value: string): Handler =>
  (args, scope) => {
    for (const name of readFlags(args).operands) assign(scope, name, [value]);
    return '';
  };

/** Commands that change the shell's own state. */
export const builtins: Record<string, Handler> = {
  'cd chdir': cd,
  pushd: (args, scope) => {
    scope.variables.set('DIRSTACK', [scope.cwd, ...(lookUp(scope, 'DIRSTACK') ?? []).slice(0, 32)]);
    return args.length === 1 && !/^[+-]/.test(args[0] ?? '') ? cd(args, scope) : enter(scope, unknown);
  },
  popd: (_, scope) => {
    const [folder = unknown, ...rest] = lookUp(scope, 'DIRSTACK') ?? [];
    scope.variables.set('DIRSTACK', rest);
    return enter(scope, folder);
  },
  read,
  'export declare typeset local readonly': declare,
  unset: setEach(''),
  'mapfile readarray getopts': setEach(unknown),
  set: (args, scope) => {
    const dashes = args.indexOf('--');
    if (dashes >= 0 || /^[^-+]/.test(args[0] ?? '')) scope.variables.set('@', args.slice(dashes + 1));
    return '';
  },
  shift: ([count = '1'], scope) => {
    const given = lookUp(scope, '@') ?? [unknown];
    const isCertain = given.length < 100 && given.every(isKnown) && isKnown(count);
    scope.variables.set('@', isCertain ? given.slice(Number(count)) : [unknown]);
    return '';
  },
  shopt: (args, scope) => {
    if (args.includes('dotglob')) assign(scope, 'BASHOPTS', ['dotglob']);
    return '';
  },
  hash: (args, scope) => {
    if (args.includes('-p')) scope.shell.trace.signs.add('unknown-command');
    return '';
  },
  'true false : exit return break continue wait sleep test [ umask': () => '',
};
