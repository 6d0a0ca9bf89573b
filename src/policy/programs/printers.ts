import { basename, dirname } from 'node:path';
import { readFlags } from '../flags.ts';
import { physical } from '../locate.ts';
import { assign, type Handler, type Scope, spend } from '../shell/scope.ts';
import { unknown } from '../trace.ts';

/** Numeric escapes can spell anything, so text that has them is unknown. */
const unescaped = (text: string) =>
  text.replace(/\\(?:[n0](?![0-7])|t|[0-7xuU])/g, found => {
    if (found === '\\t') return '\t';
    return found === '\\n' || found === '\\0' ? '\n' : unknown;
  });

function formatted([format = '', ...values]: readonly string[], scope: Scope): string {
  if (!spend(scope, format.length * (values.length + 1))) return unknown;
  let used = 0;
  const fill = (directive: string) => {
    if (directive === '%%') return '%';
    const value = values[used++] ?? '';
    return /^%[-\d]*[sdqb]$/.test(directive) ? unescaped(value) : unknown;
  };
  let output = '';
  do output += unescaped(format).replace(/%[-\d.*]*./g, fill);
  while (used > 0 && used < values.length);
  return output;
}

const printf: Handler = (args, scope) => {
  const flags = readFlags(args, '-v', 'leading');
  const output = formatted(flags.operands, scope);
  for (const name of flags.values('-v')) assign(scope, name, [output]);
  return output;
};

const mktemp: Handler = args => {
  const flags = readFlags(args, '-p');
  const [template = 'tmp.XXXXXX'] = flags.operands;
  const [folder] = flags.values('-p --tmpdir');
  const isHere = !folder && flags.operands.length > 0 && !flags.has('-t --tmpdir');
  return isHere ? template : `${folder ?? '/tmp'}/${template}`;
};

const firstOperand = (args: readonly string[]) => readFlags(args).operands[0] ?? '';

/** Programs whose output matters, because it becomes a path or a script. None shows what is in a file. */
export const printers: Record<string, Handler> = {
  echo: args => {
    const start = args.findIndex(arg => !/^-[neE]+$/.test(arg));
    return `${unescaped(args.slice(start < 0 ? args.length : start).join(' '))}\n`;
  },
  printf,
  mktemp,
  pwd: (_, scope) => scope.cwd,
  which: args => `/usr/bin/${firstOperand(args)}`,
  dirname: args => dirname(firstOperand(args)),
  basename: args => basename(firstOperand(args), readFlags(args).operands[1]),
  'realpath readlink': (args, scope) => physical(scope.cwd, firstOperand(args), scope.shell.trace),
  date: args => (args.find(arg => arg.startsWith('+'))?.slice(1) ?? '%c').replace(/%./g, '1'),
  'seq nproc': () => '1\n',
  'stat file du wc tree type ssh ssh-add ssh-keygen ssh-copy-id moai': () => unknown,
  ls: args => {
    const { operands, given } = readFlags(args);
    const isListing = operands.length > 0 && given.every(flag => /^-[1drt]$/.test(flag));
    // A folder's entries are printed without the folder, so only files' names are known.
    return isListing && operands.every(name => /\w\.\w+$/.test(name)) ? operands.join('\n') : unknown;
  },
};
