// Where agents, and the code that they wrote, may write and read.
import { mkdirSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { homeOf, userSettingsPath } from '../claude/settings-file.ts';
import { repositoryOf } from '../claude/settings-places.ts';
import { badInput } from '../errors.ts';
import type { Bounds } from '../policy/bounds.ts';
import { loadConfig } from './config.ts';
import { constitutionPaths } from './constitution-files.ts';
import { gitControls } from './git-controls.ts';
import { paths } from './paths.ts';
import { realPath } from './real-path.ts';
import { isInside } from './shown-path.ts';

/** In the user's home. The first holds the key that signs the sandbox proof. */
export const keyFolder = '.moai/keys';

const credentials = [
  keyFolder,
  '.ssh',
  '.gnupg',
  '.aws',
  '.azure',
  '.kube',
  '.config/gcloud',
  '.config/gh',
  '.config/git/credentials',
  '.config/glab-cli',
  '.config/qiita-cli',
  '.docker/config.json',
  '.git-credentials',
  '.netrc',
  '.pgpass',
  '.npmrc',
  '.pypirc',
  '.cargo/credentials',
  '.cargo/credentials.toml',
  '.gem/credentials',
  '.local/share/gem/credentials',
  '.claude.json',
];

/** Beyond the constitution: what moai or Claude Code would obey outside the sandbox. */
export const controls = [paths.state, '.moai/config', '.claude', '.mcp.json'];

/** A link is covered, and so is what it leads to. */
function outermost(listed: readonly string[]): string[] {
  const all = [...new Set(listed.flatMap(path => [path, realPath(path)]))];
  return all.filter(path => !all.some(other => other !== path && isInside(other, path)));
}

function hiddenPaths(env: NodeJS.ProcessEnv): string[] {
  const user = userSettingsPath(env);
  return [
    ...credentials.map(name => join(homeOf(env), name)),
    user,
    join(dirname(user), '.credentials.json'),
  ];
}

/** With a workspace, that is all that can be written, but for the folder where drafts are handed in. */
export function boundsOf(root: string, env: NodeJS.ProcessEnv, workspace?: string): Bounds {
  const top = workspace ? realPath(workspace) : root;
  const git = statSync(join(top, '.git'), { throwIfNoEntry: false })?.isDirectory()
    ? ['.git/hooks', '.git/config']
    : [];
  // A clone is of the whole repository, and the project may lie in a folder of it.
  const homes =
    workspace && git.length > 0 ? [top, join(top, relative(repositoryOf(root) ?? root, root))] : [top];
  const fixed = [
    ...git.map(path => join(top, path)),
    ...[...controls, ...constitutionPaths(root)].flatMap(path => homes.map(home => resolve(home, path))),
  ];
  // These can lie in the project too: moai's own code, and all of a home folder.
  const own = [import.meta.dirname, join(homeOf(env), '.moai/kill'), dirname(userSettingsPath(env))];
  return {
    writable: workspace ? [top, join(root, paths.incoming)] : [top],
    readOnly: outermost([...fixed, ...own]).filter(path => isInside(top, path)),
    hidden: outermost(hiddenPaths(env)),
    hosts: loadConfig(root).sandbox.hosts,
  };
}

/** The bounds, ready for use: a missing folder can be neither opened to an agent nor written around a read-only part. */
export function openBounds(root: string, env: NodeJS.ProcessEnv, workspace?: string): Bounds {
  const incoming = join(root, paths.incoming);
  if (realPath(incoming) !== incoming) {
    throw badInput(
      `${paths.incoming} leads through a link, which would open its target to agents. Remove the link.`,
    );
  }
  for (const folder of [incoming, join(workspace ?? root, '.moai')]) mkdirSync(folder, { recursive: true });
  const bounds = boundsOf(root, env, workspace);
  return { ...bounds, readOnly: [...bounds.readOnly, ...gitControls(root, workspace)] };
}
