import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { localSettings, repositoryOf } from '../claude/settings-places.ts';
import { badInput } from '../errors.ts';
import { constitutionPaths } from '../project/constitution-files.ts';
import { isInside } from '../project/shown-path.ts';

/** In the order in which GitHub and GitLab look. */
const places = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'] as const;

export function parseOwners(text: string): string[] {
  const owners = text
    .normalize('NFKC')
    .split(/[\s,、]+/)
    .filter(Boolean);
  if (
    owners.length > 0 &&
    owners.every(owner => /^@[\w.-]+(\/[\w.-]+)*$|^[^@#]+@[\w-]+\.[\w.-]+$/.test(owner))
  ) {
    return owners;
  }
  throw badInput(`"${text}" names no code owner. Write @user, @org/team or an email address.`);
}

/** The repository's CODEOWNERS file, named from the project's root. */
export function codeownersFile(root: string): string {
  const top = repositoryOf(root) ?? root;
  return relative(root, join(top, places.find(place => existsSync(join(top, place))) ?? places[0]));
}

/** Lines that ask these owners to review any change to the constitution, or to the lines themselves. */
export function codeownersLines(root: string, owners: readonly string[]): string[] {
  const top = repositoryOf(root) ?? root;
  const patterns = [...constitutionPaths(root), codeownersFile(root)]
    .filter(name => name !== localSettings)
    .map(name => resolve(root, name))
    .filter(path => isInside(top, path))
    // CODEOWNERS has no way to spell a bracket or a hash, so a wildcard stands for it.
    .map(path =>
      relative(top, path)
        .replace(/[[\]#\\]/g, '?')
        .replaceAll(' ', '\\ '),
    );
  return ["# moai's constitution", ...patterns.map(pattern => `/${pattern} ${owners.join(' ')}`)];
}
