import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { homeOf } from '../claude/settings-file.ts';
import { localSettings, repositoryOf } from '../claude/settings-places.ts';
import type { GuardContext } from '../policy/call.ts';
import { type Gates, savedGates } from '../project/gates-file.ts';
import { realPath } from '../project/real-path.ts';
import type { HookSetting } from './hook-setting.ts';
import { userRules } from './user-rules.ts';

function entries(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // The shell finds nothing there either.
    return [];
  }
}

const readGates = async (root: string): Promise<Gates> =>
  savedGates(root) ?? (await import('../project/compile-gates.ts')).compileGates(root);

/** All that the guard knows of a project. Throws if its configuration or a settings file is broken. */
export async function guardContext(
  root: string,
  env: NodeJS.ProcessEnv,
  { workspace, noProject }: Pick<HookSetting, 'workspace' | 'noProject'> = {},
): Promise<GuardContext> {
  const gates = noProject ? { constitution: [], destinations: [] } : await readGates(root);
  // A project inside a larger repository has its hooks at the repository's top too.
  const hooks = resolve(repositoryOf(root) ?? root, localSettings);
  // A link is protected, and so is what it leads to.
  const places = (paths: readonly string[]) => [
    ...new Set(paths.map(path => resolve(root, path)).flatMap(path => [path, realPath(path)])),
  ];
  return {
    root,
    home: realPath(homeOf(env)),
    workspace: workspace && realPath(workspace),
    installation: realPath(import.meta.dirname),
    constitution: places([...gates.constitution, hooks]),
    destinations: places(gates.destinations),
    ...userRules(root, env),
    realPath,
    entries,
  };
}
