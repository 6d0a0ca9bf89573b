import { resolve } from 'node:path';
import { homeOf } from '../claude/settings-file.ts';
import { localSettings, repositoryOf } from '../claude/settings-places.ts';
import type { GuardContext } from '../policy/call.ts';
import { type Gates, savedGates } from '../project/gates-file.ts';
import { realPath } from '../project/real-path.ts';
import { viewDisk } from './disk-view.ts';
import type { HookSetting } from './hook-setting.ts';
import { userRules } from './user-rules.ts';

const readGates = async (root: string): Promise<Gates> =>
  savedGates(root) ?? (await import('../project/compile-gates.ts')).compileGates(root);

/** All that the guard knows of a project, for one call. Throws if its configuration or a settings file is broken. */
export async function guardContext(
  root: string,
  env: NodeJS.ProcessEnv,
  { workspace, noProject }: Pick<HookSetting, 'workspace' | 'noProject'> = {},
): Promise<GuardContext> {
  const gates = noProject ? { constitution: [], destinations: [] } : await readGates(root);
  const disk = viewDisk();
  // A link is protected, and so is what it leads to.
  const places = (paths: readonly string[]) => [
    ...new Set(paths.map(path => resolve(root, path)).flatMap(path => [path, disk.realPath(path)])),
  ];
  // A project inside a larger repository has its hooks at the repository's top too.
  const topSettings = () => resolve(repositoryOf(root) ?? root, localSettings);
  let constitution: string[] | undefined;
  let destinations: string[] | undefined;
  return {
    root,
    home: realPath(homeOf(env)),
    workspace: workspace && realPath(workspace),
    ...userRules(root, env),
    ...disk,
    // Most calls change no file and never ask for these, each of which costs many looks at the disk.
    get installation() {
      return disk.realPath(import.meta.dirname);
    },
    get constitution() {
      constitution ??= places([...gates.constitution, topSettings()]);
      return constitution;
    },
    get destinations() {
      destinations ??= places(gates.destinations);
      return destinations;
    },
  };
}
