// Files of the working tree from which git takes hooks or configuration. It obeys them outside the sandbox.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Bounds } from '../policy/bounds.ts';
import { type GitPlace, git, gitList } from './git.ts';
import type { Change } from './repository.ts';

/** The folder that `core.hooksPath` names, and every file that git reads settings from, included ones too. */
async function configuredPlaces(place: GitPlace): Promise<string[]> {
  const [top, fields] = await Promise.all([
    git(place, 'rev-parse', '--show-toplevel'),
    gitList(place, 'config', '--list', '--show-origin', '-z'),
  ]);
  // The fields come in pairs: `file:PATH`, then the key and its value on two lines.
  const places = fields.flatMap((origin, at) => {
    if (at % 2 === 1 || !origin.startsWith('file:')) return [];
    const hooks = /^core\.hookspath\n(.+)/s.exec(fields[at + 1] ?? '')?.[1];
    // Husky names `.husky/_`, whose scripts only start those beside that folder.
    const folders = hooks ? [basename(hooks) === '_' ? dirname(hooks) : hooks] : [];
    return [origin.slice('file:'.length), ...folders];
  });
  return [...new Set(places)].map(path => resolve(top, path));
}

/** The same bounds, with those places read-only where an agent could otherwise write them. */
export async function withGitFilesFixed<T extends Bounds>(bounds: T, place: GitPlace): Promise<T> {
  // With no git, or no repository that it will open, there is nothing that it would obey.
  const places = await configuredPlaces(place).catch(() => []);
  const isOpen = (path: string) =>
    bounds.writable.some(folder => path.startsWith(`${folder}/`)) &&
    !bounds.readOnly.some(fixed => `${path}/`.startsWith(`${fixed}/`));
  const open = places.filter(existsSync).map(path => realpathSync(path));
  return { ...bounds, readOnly: [...bounds.readOnly, ...open.filter(isOpen)] };
}

const usualNames =
  /(^|\/)(\.(husky|githooks|git-hooks|hooks|lefthook)(\/|$)|(\.git(modules|attributes|config)|\.?lefthook(-local)?\.\w+|\.pre-commit-config\.ya?ml|\.simple-git-hooks\.\w+)$)/i;

export const runByGitHeading = 'Hooks, git settings and nested repositories, which your own git may run';

/** Whether a change is to a nested repository, or to a file that by its name holds git's hooks or settings. */
export const isRunByGit = ({ path, isRepository }: Pick<Change, 'path' | 'isRepository'>): boolean =>
  isRepository === true || usualNames.test(path);
