import { basename, dirname } from 'node:path';
import { type Flags, readFlags } from '../flags.ts';
import { absolute, exists, physical } from '../locate.ts';
import { type Handler, type Scope, spend, touch } from '../shell/scope.ts';
import { unknown } from '../trace.ts';
import { mkdir } from './writers.ts';

const targetFlags = '-t --target-directory';

function endsOf(flags: Flags): { sources: readonly string[]; target: string } {
  const [folder] = flags.values(targetFlags);
  if (folder !== undefined) return { sources: flags.operands, target: folder };
  if (flags.operands.length < 2) return { sources: flags.operands, target: '.' };
  return { sources: flags.operands.slice(0, -1), target: flags.operands.at(-1) ?? '.' };
}

/** The target may be a file or a folder, so both readings are noted. */
function arrive(source: string, target: string, scope: Scope, deep: boolean, spills: boolean): void {
  const { context } = scope.shell.trace;
  touch(scope, 'write', [target]);
  if (deep && !exists(absolute(scope.cwd, target), context)) touch(scope, 'write', [target], { deep });
  if (!spills && !/(^|\/)\.$/.test(source)) {
    touch(scope, 'write', [`${target}/${basename(source)}`], { deep });
    return;
  }
  const entries = context.entries(absolute(scope.cwd, source));
  const arriving = entries.length > 0 && spend(scope, 16 * entries.length) ? entries : [unknown];
  touch(
    scope,
    'write',
    arriving.map(name => `${target}/${name}`),
    { deep },
  );
}

/** A link to a guarded file is a second way to write it. */
function link(sources: readonly string[], target: string, scope: Scope, isSymbolic: boolean): void {
  const { trace } = scope.shell;
  const path = absolute(scope.cwd, target);
  for (const source of sources) {
    const fromLink = physical(dirname(path), source, trace);
    const leads = isSymbolic ? [source, fromLink] : [source];
    touch(scope, 'write', leads, { guessed: true });
    touch(scope, 'read', leads);
    const isFolder = trace.context.entries(path).length > 0;
    if (isFolder) trace.links.set(`${path}/${basename(source)}`, physical(path, source, trace));
    else trace.links.set(path, fromLink);
  }
}

const copy =
  (kind: 'copy' | 'move' | 'link'): Handler =>
  (args, scope) => {
    const flags = readFlags(args, `${targetFlags} -S -m -o -g --suffix --mode`);
    const { sources, target } = endsOf(flags);
    const deep = kind !== 'copy' || flags.has('-r -R -a --recursive --archive');
    touch(scope, 'read', sources, { deep: deep && kind !== 'link' });
    if (kind === 'move') touch(scope, 'remove', sources, { deep, moved: true });
    for (const source of sources) arrive(source, target, scope, deep, flags.has('-T --no-target-directory'));
    if (kind === 'link' || flags.has('-l -s --link --symbolic-link'))
      link(sources, target, scope, flags.has('-s --symbolic-link'));
    return '';
  };

const sync: Handler = (args, scope) => {
  const flags = readFlags(args, '-e -i -o -F --rsh --exclude --include --filter --exclude-from');
  const isLocal = (name: string) => !/^[^/]*:/.test(name);
  const { operands } = flags;
  const [sources, target = ''] = [operands.slice(0, -1), operands.at(-1)];
  touch(scope, 'read', sources.filter(isLocal), { deep: true });
  if (flags.has('--remove-source-files')) touch(scope, 'remove', sources.filter(isLocal), { deep: true });
  if (!isLocal(target) || flags.has('-n --dry-run')) return undefined;
  const deletes = flags.given.some(flag => flag.startsWith('--del'));
  for (const source of sources) {
    const spills = source.endsWith('/');
    arrive(source.replace(/^[^/]*:/, ''), target, scope, true, spills);
    if (deletes) touch(scope, 'remove', [spills ? target : `${target}/${basename(source)}`], { deep: true });
  }
  return undefined;
};

/** Programs that take files from one place to another. */
export const copiers: Record<string, Handler> = {
  'cp ditto cpy ncp': copy('copy'),
  install: (args, scope) => (readFlags(args).has('-d --directory') ? mkdir : copy('copy'))(args, scope),
  mv: copy('move'),
  'ln link': copy('link'),
  'rsync scp': sync,
};
