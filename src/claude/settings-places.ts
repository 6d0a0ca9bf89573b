import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readSettingsFile, userSettingsPath } from './settings-file.ts';

export const teamSettings = '.claude/settings.json';
export const localSettings = '.claude/settings.local.json';

export interface SettingsPlace {
  readonly path: string;
  /** The folder that a path with one leading slash starts from. */
  readonly base: string;
}

/** The top of the git repository that holds a folder. */
export function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === dirname(folder) ? undefined : repositoryOf(dirname(folder));
}

/** The main checkout of a linked worktree, whose local settings the worktree's sessions load too. */
export function mainCheckoutOf(top: string): string | undefined {
  const link = join(top, '.git');
  if (!statSync(link).isFile()) return undefined;
  const main = /^gitdir: (.*)\/\.git\/worktrees\/[^/]+$/.exec(readFileSync(link, 'utf8').trim())?.[1];
  return main && resolve(top, main);
}

export function managedSettings(): string[] {
  const folder =
    process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
  const parts = join(folder, 'managed-settings.d');
  const names = existsSync(parts) ? readdirSync(parts).filter(name => /^[^.].*\.json$/.test(name)) : [];
  return [join(folder, 'managed-settings.json'), ...names.map(name => join(parts, name))];
}

/** Every settings file that a session in this project may load, whether it exists or not. */
export function settingsPlaces(root: string, env: NodeJS.ProcessEnv): SettingsPlace[] {
  const user = userSettingsPath(env);
  const tops = new Set([root, repositoryOf(root) ?? root]);
  return [
    { path: user, base: dirname(user) },
    { path: join(root, teamSettings), base: root },
    ...[...tops].map(top => ({ path: join(top, localSettings), base: root })),
    ...managedSettings().map(path => ({ path, base: root })),
  ];
}

/** Each of those files with what it holds, the user's own first. Throws if one is broken. */
export const readAllSettings = (root: string, env: NodeJS.ProcessEnv) =>
  settingsPlaces(root, env).map(place => ({ ...place, settings: readSettingsFile(place.path) }));
