import { names, readFlags } from '../flags.ts';
import type { Handler } from '../shell/scope.ts';
import { javaScript } from './interpreters.ts';
import { followLaunched } from './launchers.ts';
import { followScript } from './shells.ts';
import { runInner, scopeIn } from './wrappers.ts';

const folderFlags = '-C --dir --cwd --directory';
const valued = `${folderFlags} -p -w -F --package --workspace --filter --prefix --registry --cache --loglevel --from --with --python --project --spec`;
const runVerbs = names('exec x dlx run');
const programOfPackage = new Map([
  ['@anthropic-ai/claude-code', 'claude'],
  ['netlify-cli', 'netlify'],
  ['firebase-tools', 'firebase'],
  ['aws-cdk', 'cdk'],
  ['@qiita/qiita-cli', 'qiita'],
]);

const runPackage: Handler = (args, scope) => {
  const flags = readFlags(args, `${valued} -c --call`, 'leading');
  const inner = scopeIn(scope, flags.values(folderFlags));
  const [code] = flags.values('-c').concat(flags.values('--call'));
  if (code !== undefined) return followScript([code, ...flags.operands].join(' '), inner);
  const [spec, ...rest] = flags.operands;
  if (spec === undefined) return undefined;
  const name = spec.replace(/^npm:|(?<=.)@[^/@]*$|(\.git)?(#.*)?$/gs, '');
  return runInner([programOfPackage.get(name) ?? name, ...rest.slice(rest[0] === '--' ? 1 : 0)], inner);
};

/**
 * With `bare`, a package's program can also be run without a verb: `pnpm vitest`. `ownScripts` fits the operands that
 * can only name a script of the project's, though the system has a program of that name.
 */
const manager =
  (verbs: ReadonlySet<string>, bare = false, ownScripts?: RegExp): Handler =>
  (args, scope) => {
    const flags = readFlags(args, bare ? valued.replace(' -w ', ' ') : valued, 'leading');
    const inner = scopeIn(scope, flags.values(folderFlags));
    const [verb = '', ...rest] = flags.operands;
    if (ownScripts?.test(flags.operands.join(' '))) return undefined;
    if (verbs.has(verb)) return runPackage(rest, inner);
    if (verb === 'workspace') return manager(verbs, bare, ownScripts)(rest.slice(1), inner);
    if (verb === 'explore') return followLaunched(rest, inner);
    if (verb === 'tool' && rest[0] === 'run') return runPackage(rest.slice(1), inner);
    const isOwnVerb = /^(install|i|add|rm|remove|link|unlink|patch|test|env|set|import|pack|publish)$/.test(
      verb,
    );
    return bare && !isOwnVerb ? runPackage(flags.operands, inner) : undefined;
  };

/** Package managers, as far as they run other programs. */
export const packageRunners: Record<string, Handler> = {
  'npx pnpx bunx uvx': runPackage,
  npm: manager(names('exec exe x')),
  // Where there is no such script, `pnpm NAME` and `bun run NAME` look on the PATH.
  pnpm: manager(runVerbs, true, /^run (reboot|shutdown|halt|poweroff)( |$)/),
  yarn: manager(runVerbs, true, /^(run )?(reboot|shutdown|halt|poweroff)( |$)/),
  bun: (args, scope) =>
    /^(-e|-p|--eval|--print)$/.test(args[0] ?? '')
      ? javaScript(args, scope)
      : manager(runVerbs, true)(args, scope),
  'uv poetry pipenv pipx pdm hatch bundle': manager(runVerbs),
};
