import { dirname } from 'node:path';
import { type Flags, names, readFlags } from '../flags.ts';
import { absolute, touchOf } from '../locate.ts';
import { childOf, type Handler, lookUp, type Scope, touch } from '../shell/scope.ts';
import { isKnown, unknown } from '../trace.ts';
import { isBranch } from './git-checkout.ts';
import { followScript, runsFlag } from './shells.ts';
import { runInner, scopeIn } from './wrappers.ts';
import { followPatch } from './writers.ts';

const globalValued = '-C -c --git-dir --work-tree --namespace --config-env --attr-source';

/** Settings whose value git runs as a command. */
export const runsItsValue = (key: string): boolean =>
  /^(core\.(pager|editor|sshcommand|fsmonitor|askpass)|pager\..*|sequence\.editor|diff\.external|credential\.helper|.*\.(textconv|clean|smudge|driver|command|cmd))$/i.test(
    key,
  );

const commandVariables = names(
  'GIT_SSH_COMMAND GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_PAGER GIT_EXTERNAL_DIFF GIT_ASKPASS EDITOR VISUAL PAGER',
);

function topLevel({ cwd, shell }: Scope): string {
  for (let folder = cwd; folder.startsWith('/'); folder = dirname(folder)) {
    if (folder === shell.trace.context.root || shell.trace.context.entries(folder).includes('.git'))
      return folder;
    if (folder === '/') break;
  }
  return unknown;
}

/** Git expands a pathspec's stars itself, across folders, so everything below the fixed part may be meant. */
function changePaths(kind: 'write' | 'remove', pathspecs: readonly string[], scope: Scope): undefined {
  for (const pathspec of pathspecs) {
    if (/^:(!|\^|\(exclude)/.test(pathspec)) continue;
    const path = pathspec.replace(/^:(\/|\(top\))/, () => `${topLevel(scope)}/`).replace(/^:\([^)]*\)/, '');
    const fixed = path.replace(/[*?[].*/s, '');
    if (fixed === path || /(^|\/)\*$/.test(path)) touch(scope, kind, [fixed || '.'], { deep: true });
    else touch(scope, kind, [`./${fixed}${unknown}`.replace(/^\.\/\//, '/')]);
  }
}

const withFlags =
  (valued: string, follow: (flags: Flags, scope: Scope) => string | undefined): Handler =>
  (args, scope) =>
    follow(readFlags(args, valued), scope);

/** `REV:path` and plain paths alike print what is in a file. */
const showsFiles = withFlags('-e -S -G -n --grep --output', (flags, scope) => {
  touch(scope, 'write', flags.values('--output'));
  if (flags.has('--stat --name-only --name-status --quiet')) return undefined;
  return touch(
    scope,
    'read',
    flags.operands.map(operand => operand.slice(operand.indexOf(':') + 1)),
  );
});

const outputFlags = '-o --output --output-directory';
const writesOutput = withFlags(outputFlags, (flags, scope) =>
  touch(scope, 'write', flags.values(outputFlags)),
);

const checkout: Handler = (args, scope) => {
  if (args.includes('--')) return changePaths('write', args.slice(args.indexOf('--') + 1), scope);
  const flags = readFlags(args, '-b -B --orphan');
  if (flags.has('--pathspec-from-file')) return changePaths('write', [unknown], scope);
  if (flags.has('-b -B --orphan --detach')) return undefined;
  const [first, ...paths] = flags.operands;
  changePaths('write', paths, scope);
  // An unknown first operand is taken for a branch.
  if (first === undefined || !isKnown(first)) return undefined;
  if (flags.has('-p --patch') || !isBranch(first, scope)) return changePaths('write', [first], scope);
  scope.shell.unlessBranch.push(touchOf(scope.shell.trace, scope.cwd, 'write', first, { deep: true }));
  return undefined;
};

const subcommands: Record<string, Handler> = {
  checkout,
  restore: withFlags('-s --source', (flags, scope) => {
    if (flags.has('-S --staged') && !flags.has('-W --worktree')) return undefined;
    return changePaths('write', flags.has('--pathspec-from-file') ? [unknown] : flags.operands, scope);
  }),
  rm: withFlags('', (flags, scope) =>
    flags.has('--cached -n --dry-run') ? undefined : changePaths('remove', flags.operands, scope),
  ),
  mv: (args, scope) => runInner(['mv', ...args], scope),
  apply: withFlags('-p --include --exclude --directory', (flags, scope) => {
    if (flags.has('--check --stat --numstat --cached') && !flags.has('--apply')) return undefined;
    changePaths('write', flags.values('--include --directory'), scope);
    return followPatch(flags.operands, scope);
  }),
  am: withFlags('', (flags, scope) => followPatch(flags.operands, scope)),
  stash: (args, scope) => {
    const named = args[0] === 'push' || args.includes('--') ? readFlags(args, '-m --message').operands : [];
    return touch(scope, 'write', named, { guessed: true });
  },
  clone: withFlags('-b -o -c --branch --depth', (flags, scope) =>
    touch(scope, 'write', flags.operands.slice(1)),
  ),
  show: showsFiles,
  diff: showsFiles,
  blame: showsFiles,
  'cat-file': showsFiles,
  log: (args, scope) =>
    args.some(arg => /^(-[pu]|--patch)$/.test(arg))
      ? showsFiles(args, scope)
      : touch(scope, 'write', readFlags(args, '--output').values('--output')),
  grep: (args, scope) => runInner(['grep', ...args], scope),
  add: withFlags('', ({ has, operands }, scope) =>
    has('-f --force') ? touch(scope, 'read', operands, { doubtful: true }) : undefined,
  ),
  worktree: withFlags('-b -B --reason', ({ operands }, scope) =>
    operands[0] === 'add' ? touch(scope, 'write', operands.slice(1, 2)) : undefined,
  ),
  'merge-file': withFlags('-L', ({ has, operands }, scope) =>
    touch(scope, has('-p --stdout') ? 'read' : 'write', operands.slice(0, 1)),
  ),
  'format-patch': writesOutput,
  difftool: runsFlag('-x --extcmd'),
  archive: writesOutput,
  config: withFlags('-f --file', (flags, scope) =>
    flags.has('--get --list -l') || flags.operands.length < 2
      ? undefined
      : touch(scope, 'write', flags.values('-f --file')),
  ),
  rebase: runsFlag('-x --exec'),
  bisect: ([verb, ...words], scope) => (verb === 'run' ? runInner(words, scope) : undefined),
  submodule: (args, scope) => {
    if (!args.includes('foreach')) return undefined;
    const words = readFlags(args.slice(args.indexOf('foreach') + 1), '', 'leading').operands;
    return followScript(words.join(' '), scopeIn(scope, [unknown]));
  },
  'rev-parse': (args, scope) => (args.includes('--show-toplevel') ? topLevel(scope) : undefined),
  'merge-base': () => 'HEAD',
};

/** Notes a git command without its global options and with its alias replaced, then follows it. */
export function followGit(words: readonly string[], outer: Scope): string | undefined {
  const { trace } = outer.shell;
  const flags = readFlags(words.slice(1), globalValued, 'leading');
  const workTree = flags.values('--work-tree').concat(lookUp(outer, 'GIT_WORK_TREE') ?? []);
  const scope = scopeIn(outer, [...flags.values('-C'), ...workTree.slice(0, 1)]);
  const [verb = '', ...args] = flags.operands;
  const isConfiguredUnseen =
    flags.values('--config-env').length > 0 ||
    lookUp(scope, 'GIT_CONFIG_COUNT') ||
    lookUp(scope, 'GIT_CONFIG_PARAMETERS');
  if (!isKnown(verb) || isConfiguredUnseen) trace.signs.add('unknown-command');
  trace.commands.push({ program: 'git', args: flags.operands, words, cwd: absolute(scope.cwd, '.') });

  for (const name of commandVariables)
    for (const code of lookUp(scope, name) ?? []) {
      // Whatever the command starts must not find the variable again.
      const variables = new Map(Array.from(commandVariables, each => [each, []]));
      followScript(code, childOf(scope, { variables }));
    }

  let alias: string | undefined;
  for (const setting of flags.values('-c')) {
    const [name = '', ...pieces] = setting.split('=');
    const [key, value] = [name.toLowerCase(), pieces.join('=')];
    if (!isKnown(key)) trace.signs.add('unknown-command');
    if (key === `alias.${verb.toLowerCase()}`) alias = value;
    if (key === 'core.hookspath') trace.signs.add('git-hooks');
    if (runsItsValue(key)) followScript(value.replace(/^!/, ''), childOf(scope));
    if (/^remote\..*\.(push|mirror)$/.test(key) && verb === 'push' && /^(\+|true)/.test(value))
      runInner(['git', 'push', '--force'], scope);
  }
  if (alias !== undefined) {
    // The other aliases are passed on, since one may name another.
    const others = flags
      .values('-c')
      .filter(setting => !setting.toLowerCase().startsWith(`alias.${verb.toLowerCase()}=`));
    const options = others.map(setting => `-c '${setting.replaceAll("'", "'\\''")}'`).join(' ');
    const code = alias.startsWith('!') ? alias.slice(1) : `git ${options} ${alias}`;
    followScript(`${code} "$@"`, childOf(scope), ['git', ...args]);
  }
  return Object.hasOwn(subcommands, verb) ? subcommands[verb]?.(args, scope) : undefined;
}
