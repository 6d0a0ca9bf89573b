import { basename, dirname, join, resolve } from 'node:path';
import type { GuardContext } from './call.ts';
import { type Reach, type Touch, type Trace, unknown } from './trace.ts';

/** No system opens a longer path. */
const maxPath = 4096;

export const isWithin = (folder: string, path: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder === '/');

/** `join` for parts that need no tidying. */
export const below = (folder: string, name: string): string =>
  folder === '/' ? folder + name : `${folder}/${name}`;

export const exists = (path: string, context: GuardContext): boolean =>
  path === '/' || (path.startsWith('/') && context.entries(dirname(path)).includes(basename(path)));

function joined(cwd: string, name: string): string {
  if (name.length > maxPath) return unknown;
  return name.startsWith('/') || name.startsWith(unknown) ? name : `${cwd}/${name}`;
}

/** No name in it is empty, `.` or `..`. Most paths are so, and `resolve` is slow in a process that has just started. */
const isPlain = (path: string) => !/\/\.{0,2}(\/|$)/.test(path);

/** A path as the shell spells it: `..` takes off the name before it. */
export function absolute(cwd: string, name: string): string {
  const path = joined(cwd, name);
  return path.startsWith('/') && !isPlain(path) ? resolve(path) : path;
}

function throughLinks(path: string, { links, context }: Trace): string {
  if (links.size === 0) return context.realPath(path);
  const follow = (folder: string, name: string) => links.get(below(folder, name)) ?? below(folder, name);
  return context.realPath(path.split('/').reduce(follow, '/'));
}

/** A path as the system opens it: `..` leaves the folder that a link leads to. */
export function physical(cwd: string, name: string, trace: Trace): string {
  const path = joined(cwd, name);
  if (!path.startsWith('/')) return path;
  if (isPlain(path)) return throughLinks(path, trace);
  const [first = '/', ...rest] = path.split(/\/\.\.(?=\/|$)/);
  const climb = (folder: string, tail: string) => throughLinks(absolute('/', dirname(folder) + tail), trace);
  return rest.reduce(climb, throughLinks(resolve('/', first), trace));
}

export function touchOf(trace: Trace, cwd: string, kind: Touch['kind'], name: string, reach: Reach): Touch {
  // Removing a link leaves alone what it leads to.
  const keepsTarget = kind === 'remove' && !/(^|\/)\.{0,2}$/.test(name) && !name.startsWith(unknown);
  const real = keepsTarget
    ? join(physical(cwd, dirname(name), trace), basename(name))
    : physical(cwd, name, trace);
  return { kind, path: absolute(cwd, name), real, ...reach };
}
