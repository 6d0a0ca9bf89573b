import { dirname } from 'node:path';
import { physical } from '../locate.ts';
import { childOf, contentOf, type Handler, inputOf, nested, type Scope, spend } from '../shell/scope.ts';
import { downloaded, isKnown, unknown } from '../trace.ts';
import { builtins } from './builtins.ts';
import { copiers } from './copiers.ts';
import { followFind } from './find.ts';
import { followGit } from './git.ts';
import { interpreters } from './interpreters.ts';
import { launchers } from './launchers.ts';
import { packageRunners } from './package-runners.ts';
import { cmdlets } from './powershell.ts';
import { printers } from './printers.ts';
import { followOther, readers } from './readers.ts';
import { followScript, shells } from './shells.ts';
import { wrappers } from './wrappers.ts';
import { writers } from './writers.ts';

/** What these print is meant for `eval`, and only sets variables. */
const setsUpShell =
  /^(ssh-agent\b|(pyenv|rbenv|nodenv|goenv) init|(fnm|opam) env|brew shellenv|conda shell\.|minikube docker-env)/;

let handlers: Map<string, Handler> | undefined;

/** Each table's keys list the programs that share a handler. They are indexed on first use. */
function handlerOf(program: string): Handler | undefined {
  if (!handlers) {
    handlers = new Map([['find', followFind]]);
    const tables = [
      builtins,
      printers,
      readers,
      writers,
      copiers,
      wrappers,
      launchers,
      packageRunners,
      shells,
      interpreters,
      cmdlets,
    ];
    for (const table of tables)
      for (const [list, handler] of Object.entries(table))
        for (const name of list.split(' ')) handlers.set(name, handler);
  }
  return handlers.get(program);
}

function programOf(word: string, { cwd, shell: { trace } }: Scope): string {
  if (word.includes('/')) {
    const real = physical(cwd, word, trace);
    const isInstalled = dirname(real) === trace.context.installation;
    if (isInstalled || /\/moai\/dist\/(cli|moai)\.js$|\/bin\/moai$/i.test(real)) return 'moai';
    if (real.endsWith('/claude-code/cli.js')) return 'claude';
  }
  const name = word.slice(word.lastIndexOf('/') + 1).toLowerCase();
  if (name === 'hub') return 'git';
  return name
    .replace(/\.(exe|cmd)$/, '')
    .replace(/^g(rm|cp|mv|ln|find|xargs|time|env|cat|tee)$/, '$1')
    .replace(/^(python|pip|perl|ruby|php|lua)[\d.]+$/, '$1');
}

export function knows(word: string, scope: Scope): boolean {
  const program = programOf(word, scope);
  return handlerOf(program) !== undefined || /^(git|gh|moai|claude|cargo|kubectl|terraform)$/.test(program);
}

function callFunction(name: string, args: readonly string[], scope: Scope): string | undefined {
  const { functions, trace, follow } = scope.shell;
  const defined = functions.get(name);
  if (!defined) return undefined;
  const { body, state } = defined;
  if (state === 'running' || (state === 'used' && !spend(scope, body.end - body.pos))) {
    trace.signs.add('unknown-command');
    return unknown;
  }
  const outer = scope.variables.get('@');
  defined.state = 'running';
  scope.variables.set('@', args);
  const output = nested(scope, () => follow(body, scope));
  defined.state = 'used';
  if (outer) scope.variables.set('@', outer);
  else scope.variables.delete('@');
  return output;
}

/** Notes one command and follows it into whatever it runs or touches. Gives what it would print. */
export function run(words: readonly string[], scope: Scope): string {
  const [word, ...args] = words;
  if (word === undefined) return '';
  const { trace } = scope.shell;
  const program = programOf(word, scope);
  if (!isKnown(program)) trace.signs.add(program.includes(downloaded) ? 'runs-download' : 'unknown-command');
  // The program of the same name is judged as well: the function may not be in force.
  const called = callFunction(word, args, scope);
  if (program === 'git') return followGit(words, scope) ?? unknown;
  if (/^git-(push|reset|clean|commit|checkout|restore)$/.test(program))
    return run(['git', program.slice('git-'.length), ...args], scope);
  trace.commands.push({ program, args, words, cwd: scope.cwd });

  const script = word.includes('/') ? contentOf(scope, word) : undefined;
  if (script !== undefined && !/^#!(?!.*sh\b)/.test(script)) followScript(script, childOf(scope), words);
  if (setsUpShell.test(`${program} ${args[0] ?? ''}`)) return called ?? '';
  const handler = handlerOf(program);
  const output = handler ? handler(args, scope) : followOther(program, args, scope);
  return called ?? output ?? (inputOf(scope).includes(downloaded) ? downloaded : unknown);
}
