// The files that tell git what to run, or where to read that. Git obeys them outside the sandbox.
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mainCheckoutOf } from '../claude/settings-places.ts';
import { codeOf } from '../errors.ts';
import { realPath } from './real-path.ts';

const isOwnFolder = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory();

/** The sandbox would put an unreadable stand-in where a file is missing, and git would fail on that. */
function ensured(file: string, text: string): string {
  try {
    writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  return file;
}

function controlsIn(folder: string): string[] {
  if (!isOwnFolder(folder)) return [];
  const [modules, worktrees] = [join(folder, 'modules'), join(folder, 'worktrees')];
  mkdirSync(modules, { recursive: true });
  const linked = isOwnFolder(worktrees) ? readdirSync(worktrees).map(name => join(worktrees, name)) : [];
  // A commondir that names its own folder means the same as none.
  const files = [folder, ...linked.filter(isOwnFolder)].flatMap(each => [
    ensured(join(each, 'commondir'), './\n'),
    ensured(join(each, 'config.worktree'), ''),
  ]);
  return [modules, ...files];
}

/** The `.git` files that lead from a checkout, and from its submodules, to their repositories. */
function linksIn(top: string): string[] {
  const [link, list] = [join(top, '.git'), join(top, '.gitmodules')];
  if (!existsSync(link)) return [];
  const text = lstatSync(list, { throwIfNoEntry: false })?.isFile() ? readFileSync(list, 'utf8') : '';
  const submodules = [...text.matchAll(/^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]+)/gim)]
    .map(([, path = '']) => realPath(join(top, path.trim())))
    .filter(path => path.startsWith(`${top}/`));
  return [...(isOwnFolder(link) ? [] : [link]), ...submodules.flatMap(linksIn)];
}

/** Makes those that are missing. In a linked worktree, Claude Code opens the main checkout's `.git` to its shell. */
export function gitControls(root: string, workspace?: string): string[] {
  const top = workspace ? realPath(workspace) : root;
  if (!existsSync(join(top, '.git'))) return [];
  const main = (!workspace && mainCheckoutOf(top)) || top;
  return [...controlsIn(join(main, '.git')), ...linksIn(top)];
}
