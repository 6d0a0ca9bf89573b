import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { homeOf } from '../claude/settings-file.ts';
import type { GuardContext } from '../policy/call.ts';
import { type Gates, readGates } from '../project/gates-file.ts';
import { realPath } from '../project/real-path.ts';
import { userRules } from './user-rules.ts';

function entries(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // The shell finds nothing there either.
    return [];
  }
}

/** The guard's view from a folder. Outside a project, there is no configuration to add. */
export function contextAt(
  root: string,
  env: NodeJS.ProcessEnv,
  gates: Gates = { constitution: [], destinations: [] },
): GuardContext {
  // A link is protected, and so is what it leads to.
  const places = (paths: readonly string[]) => [
    ...new Set(paths.map(path => resolve(root, path)).flatMap(path => [path, realPath(path)])),
  ];
  return {
    root,
    home: realPath(homeOf(env)),
    constitution: places(gates.constitution),
    destinations: places(gates.destinations),
    ...userRules(root, env),
    realPath,
    entries,
  };
}

/** All that the guard knows of a project. Throws if its configuration or a settings file is broken. */
export async function guardContext(
  root: string,
  env: NodeJS.ProcessEnv,
  { workspace }: { readonly workspace?: string } = {},
): Promise<GuardContext> {
  return { ...contextAt(root, env, await readGates(root)), workspace: workspace && realPath(workspace) };
}
