import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { mainCheckoutOf, repositoryOf } from '../claude/settings-places.ts';
import { paths } from '../project/paths.ts';
import { realPath } from '../project/real-path.ts';
import { isInside } from '../project/shown-path.ts';
import type { HookSetting } from './hook-setting.ts';

/** The project's folder in the clone or worktree where an agent stands; elsewhere, the project itself. */
export function checkoutAt({ root, workspace }: HookSetting, cwd: string): string {
  const home = repositoryOf(root);
  const here = realPath(cwd);
  const work = join(root, paths.work);
  const top = repositoryOf(workspace && !isInside(workspace, here) ? workspace : here);
  const isCopy =
    top && top !== home && (top === workspace || isInside(work, top) || mainCheckoutOf(top) === home);
  if (!isCopy) return workspace && isInside(work, workspace) ? workspace : root;
  const folder = join(top, relative(home ?? root, root));
  return existsSync(folder) ? folder : top;
}
