import { readFlags } from '../flags.ts';
import { absolute, exists, physical } from '../locate.ts';
import { contentOf, type Handler, inputOf, lookUp, type Scope, touch } from '../shell/scope.ts';
import { unknown } from '../trace.ts';
import { followInlineCode } from './inline-code.ts';

const writesOperands =
  (valued = ''): Handler =>
  (args, scope) =>
    touch(scope, 'write', readFlags(args, valued).operands) ?? '';

/** Notes the files that a patch changes, where the call itself holds the patch. */
export function followPatch(patches: readonly string[], scope: Scope): undefined {
  for (const name of patches.length > 0 ? patches : ['-']) {
    const headers = (contentOf(scope, name) ?? '').matchAll(
      /^(?:\+\+\+|---|rename (?:from|to)) (?:[ab]\/)?(\S+)/gm,
    );
    touch(
      scope,
      'write',
      Array.from(headers, ([, path = '']) => path),
    );
  }
}

const tar: Handler = ([first = '', ...rest], scope) => {
  const flags = readFlags(
    [first.replace(/^(?!-)/, '-'), ...rest],
    '-f -C -T -X --file --directory --exclude',
  );
  const [folder = '.'] = flags.values('-C --directory');
  const members = flags.operands.map(name => (name.startsWith('/') ? name : `${folder}/${name}`));
  if (flags.has('-x --extract --get'))
    return flags.has('-O') ? undefined : touch(scope, 'write', [folder, ...members]);
  if (flags.has('-t --list')) return undefined;
  touch(
    scope,
    'write',
    flags.values('-f --file').filter(name => name !== '-'),
  );
  if (flags.has('--remove-files')) touch(scope, 'remove', members, { deep: true });
  return touch(scope, 'read', members, { deep: true });
};

const zip: Handler = (args, scope) => {
  const excluded = args.indexOf('-x');
  const flags = readFlags(excluded < 0 ? args : args.slice(0, excluded));
  touch(scope, 'write', flags.operands.slice(0, 1));
  return touch(scope, flags.has('-m') ? 'remove' : 'read', flags.operands.slice(1), { deep: true });
};

const sqlite: Handler = (args, scope) => {
  const operands = args.filter(arg => !arg.startsWith('-'));
  followInlineCode([...operands, inputOf(scope)].join('\n'), [], scope);
  const files = operands
    .filter(each => !/\s|mode=ro/.test(each))
    .map(each => each.replace(/^file:|\?.*/g, ''));
  return touch(scope, args.some(arg => /^--?readonly$/.test(arg)) ? 'read' : 'write', files);
};

const mostDetours = 8;

/** `mkdir -p a/../b` makes `a` too. */
function foldersMadeFor(name: string): string[] {
  const climbs = [...name.matchAll(/(?<!(?:^|\/)\.\.)\/\.\.(?=\/|$)/g)];
  return [
    name,
    ...(climbs.length > mostDetours ? [unknown] : climbs.map(({ index }) => name.slice(0, index))),
  ];
}

export const mkdir: Handler = (args, scope) => {
  const { trace } = scope.shell;
  const isMissing = (name: string) =>
    scope.strays.length > 0 || !exists(physical(scope.cwd, name, trace), trace.context);
  const folders = readFlags(args, '-m --mode').operands.flatMap(foldersMadeFor);
  return touch(scope, 'write', folders.filter(isMissing)) ?? '';
};

/** With `-R` it reaches each guarded file below a folder. Only adding rights, as in `chmod -R u+w .`, shuts nobody out. */
const chmod: Handler = (args, scope) => {
  const { has, operands } = readFlags(args);
  const onlyAdds = /^[ugoa]*\+[rwxX]+$/.test(operands[0] ?? '');
  return touch(scope, 'write', operands, { deep: has('-R --recursive') && !onlyAdds });
};

const compressor: Handler = (args, scope) => {
  const { has, operands, values } = readFlags(args, '-o');
  touch(scope, 'write', values('-o'));
  if (has('-c -l -t --stdout')) return touch(scope, 'read', operands);
  const unpacked = operands.map(name => name.replace(/\.(gz|bz2|xz|zst)$/, ''));
  return touch(scope, 'write', [...new Set([...operands, ...unpacked])]);
};

const gzip: Handler = (args, scope) => {
  const { given, has, operands } = readFlags(args);
  const onlyPacks = !lookUp(scope, 'GZIP') && given.every(flag => /^(-[kfnqv\d]|--keep)$/.test(flag));
  if (!onlyPacks || !has('-k --keep')) return compressor(args, scope);
  touch(scope, 'read', operands);
  return touch(
    scope,
    'write',
    operands.map(name => `${name}.gz`),
  );
};

/** Programs that change files in place. */
export const writers: Record<string, Handler> = {
  rm: (args, scope) => {
    const flags = readFlags(args);
    return touch(scope, 'remove', flags.operands, { deep: flags.has('-r -R --recursive') }) ?? '';
  },
  'rimraf del-cli trash trash-put': (args, scope) =>
    touch(scope, 'remove', readFlags(args).operands, { deep: true }),
  'rmdir unlink shred': (args, scope) => touch(scope, 'remove', readFlags(args).operands),
  tee: (args, scope) => {
    const files = readFlags(args).operands;
    touch(scope, 'write', files);
    for (const file of files) scope.shell.files.set(absolute(scope.cwd, file), inputOf(scope));
    return inputOf(scope);
  },
  touch: writesOperands('-d -r -t --date --reference'),
  truncate: writesOperands('-s -r --size --reference'),
  mkdir,
  mkfifo: writesOperands('-m --mode'),
  chmod,
  'chown chgrp chattr setfacl sponge dos2unix unix2dos rename sd replace-in-file': writesOperands(),
  'vi vim nvim ex ed nano emacs': (args, scope) => {
    touch(scope, 'read', readFlags(args).operands);
    return writesOperands('-c')(args, scope);
  },
  gzip,
  'gunzip bzip2 bunzip2 xz unxz zstd': compressor,
  dd: (args, scope) => {
    const valuesOf = (key: string) =>
      args.filter(arg => arg.startsWith(key)).map(arg => arg.slice(key.length));
    touch(scope, 'read', valuesOf('if='));
    return touch(scope, 'write', valuesOf('of='));
  },
  patch: (args, scope) => {
    const flags = readFlags(args, '-p -i -o -d --input --output --directory');
    touch(scope, 'write', [...flags.operands.slice(0, 1), ...flags.values('-o -d --output --directory')]);
    return followPatch([...flags.operands.slice(1), ...flags.values('-i --input')], scope);
  },
  'tar gtar bsdtar': tar,
  zip,
  unzip: (args, scope) => {
    const flags = readFlags(args, '-d');
    if (flags.has('-l -p -t -Z')) return undefined;
    const [folder = '.'] = flags.values('-d');
    return touch(scope, 'write', [folder, ...flags.operands.slice(1).map(name => `${folder}/${name}`)]);
  },
  'sqlite3 sqlite duckdb': sqlite,
};
