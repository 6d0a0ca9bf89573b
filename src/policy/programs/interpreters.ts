import { readFlags } from '../flags.ts';
import { childOf, contentOf, type Handler, touch } from '../shell/scope.ts';
import { downloaded, unknown } from '../trace.ts';
import { followInlineCode } from './inline-code.ts';
import { followScript } from './shells.ts';
import { runInner } from './wrappers.ts';

/** `inline` lists the flags that take code, and `valued` the others that take a value. */
const interpreter =
  (inline: string, valued: string): Handler =>
  (args, scope) => {
    const flags = readFlags(args, `${inline} ${valued}`, 'leading');
    const [module] = flags.values('-m');
    if (module) return runInner([module, ...args.slice(args.indexOf(module) + 1)], scope);
    const code = flags.values(inline);
    if (code.length > 0) return followInlineCode(code.join('\n'), flags.operands, scope);
    if (flags.has('-v -V -h --version --help') || (flags.operands.length === 0 && flags.has('--test --run')))
      return undefined;
    const [script = '-', ...rest] = flags.operands;
    const content = /^https?:\/\//.test(script) ? downloaded : contentOf(scope, script);
    if (content === unknown) scope.shell.trace.signs.add('unknown-command');
    if (content !== undefined) return followInlineCode(content, rest, scope);
    // A script is judged as a program of its own name, which finds moai's and other packages' entry points.
    return runInner(
      [script.includes('/') || script.includes(downloaded) ? script : `./${script}`, ...rest],
      scope,
    );
  };

const node = interpreter(
  '-e -p --eval --print',
  '-r -C --require --import --loader --experimental-loader --env-file --input-type --conditions --run',
);

/** Perl and Ruby take flags anywhere, and edit files in place with `-i`. */
const lineEditor: Handler = (args, scope) => {
  const plain = args.map(arg => arg.replace(/^(-[\dpnlaw]*i).*/, '$1'));
  const flags = readFlags(plain, '-e -E -I -M -r');
  for (const [, command = ''] of flags
    .values('-e -E')
    .join('\n')
    .matchAll(/(?:^|[;=(] ?|print )`([^`]+)`/g))
    followScript(command, childOf(scope));
  if (!flags.has('-i -n -p')) return interpreter('-e -E', '-I -M -r')(args, scope);
  // A pattern's quotes are no paths, so the code counts only where it reaches for more than its input.
  for (const code of flags.values('-e -E'))
    if (/\b(system|exec|open|unlink)\b/.test(code)) followInlineCode(code, [], scope);
  return touch(scope, flags.has('-i') ? 'write' : 'read', flags.operands);
};

export const javaScript: Handler = (args, scope) =>
  node(
    args.map(arg => (arg === '-pe' ? '-e' : arg)).filter((arg, at) => arg !== '-p' || args[at + 1] !== '-e'),
    scope,
  );

export const interpreters: Record<string, Handler> = {
  'node nodejs tsx ts-node': javaScript,
  deno: ([verb, ...rest], scope) => {
    if (verb === 'eval') return javaScript(['-e', ...rest], scope);
    return verb === 'run'
      ? javaScript(
          rest.filter(arg => !/^-./.test(arg)).map(arg => arg.replace(/^npm:/, '')),
          scope,
        )
      : undefined;
  },
  'python pypy py': interpreter('-c', '-m -W -X'),
  'perl ruby': lineEditor,
  php: interpreter('-r', '-d -c -S -t'),
  'lua rscript osascript': interpreter('-e', '-l'),
};
