import { readFlags } from '../flags.ts';
import { childOf, contentOf, type Handler, inputOf, nested, type Scope, touch } from '../shell/scope.ts';
import { isKnown } from '../trace.ts';

/** Follows text that becomes shell code. `words` are its `$0`, `$1` and so on. */
export function followScript(text: string, scope: Scope, words?: readonly string[]): string {
  const { trace, followText } = scope.shell;
  // Unknown text in code could end the command that it seems to be a part of.
  if (!isKnown(text)) trace.signs.add('unknown-command');
  if (words) scope.variables.set('0', words.slice(0, 1)).set('@', words.slice(1));
  return nested(scope, () => followText(text, scope));
}

const shell: Handler = (args, scope) => {
  const dashed = args.map((arg, at) => (at < 8 && /^\+\w+$/.test(arg) ? `-${arg.slice(1)}` : arg));
  const flags = readFlags(dashed, '-o -O --rcfile --init-file', 'leading');
  const [first = '-', ...rest] = flags.operands;
  if (flags.has('-c --command'))
    return followScript(flags.values('--command')[0] ?? first, childOf(scope), rest);
  if (flags.has('-n --version --help')) return undefined;
  const script = flags.has('-s') ? inputOf(scope) : contentOf(scope, first);
  if (script === undefined) return touch(scope, 'read', [first]);
  return followScript(
    script,
    childOf(scope, { stdin: '' }),
    flags.has('-s') ? ['sh', ...flags.operands] : flags.operands,
  );
};

/** For a program that runs the value of these flags as shell code. */
export const runsFlag =
  (list: string): Handler =>
  (args, scope) =>
    readFlags(args, list)
      .values(list)
      .map(code => followScript(code, childOf(scope)))
      .join('');

/** Programs that take shell code as text. */
export const shells: Record<string, Handler> = {
  'sh bash zsh dash ksh ash mksh fish csh tcsh': shell,
  eval: (args, scope) => followScript(args.slice(args[0] === '--' ? 1 : 0).join(' '), scope),
  'source .': ([file = ''], scope) => {
    const script = contentOf(scope, file);
    touch(scope, 'read', [file], { doubtful: true });
    return script === undefined ? '' : followScript(script, scope);
  },
  trap: (args, scope) => {
    const { operands } = readFlags(args, '', 'leading');
    return operands.length > 1 ? followScript(operands[0] ?? '', childOf(scope)) : '';
  },
  alias: (args, scope) => {
    const definitions = args.filter(arg => arg.includes('='));
    return definitions
      .map(arg => followScript(arg.replace(/^([\w.-]+)=(.*)/s, '$1() { $2 "$@"\n}'), scope))
      .join('');
  },
  'su runuser script sg': runsFlag('-c --command'),
  watch: (args, scope) =>
    followScript(readFlags(args, '-n --interval', 'leading').operands.join(' '), childOf(scope)),
  'at batch': (_, scope) => followScript(inputOf(scope), childOf(scope)),
  concurrently: (args, scope) =>
    readFlags(args, '-n -c --names')
      .operands.map(code => followScript(code, childOf(scope)))
      .join(''),
  tmux: (args, scope) => {
    const [verb = '', ...rest] = readFlags(args, '-L -S -f', 'leading').operands;
    if (!/^(new|split|send|run|respawn)/.test(verb)) return undefined;
    const words = readFlags(rest, '-s -t -n -c -x -y -e', 'leading').operands;
    return followScript(
      words.map(word => (/^(Enter|C-m)$/.test(word) ? '\n' : word)).join(' '),
      childOf(scope),
    );
  },
};
