// A session that moai did not launch says only where it stands, so its project has to be found.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type HookAnswer, type HookPayload, noObjection, refusalIn } from '../claude/hook-wire.ts';
import { mainCheckoutOf, repositoryOf } from '../claude/settings-places.ts';
import { findRoot, isProject } from '../project/paths.ts';
import { realPath } from '../project/real-path.ts';
import { answerHook, type HookEvent } from './answer-hook.ts';
import type { HookSetting } from './hook-setting.ts';
import { hideStoreFromShell } from './session-start.ts';

function settingsOf(payload: HookPayload, env: NodeJS.ProcessEnv, project: string): HookSetting[] {
  const cwd = typeof payload.cwd === 'string' ? payload.cwd : process.cwd();
  const start = realPath(env.CLAUDE_PROJECT_DIR || (existsSync(cwd) ? cwd : process.cwd()));
  const top = repositoryOf(start);
  const main = top && mainCheckoutOf(top);
  const named = realPath(join(main ?? top ?? start, project));
  const root = findRoot(start) ?? (isProject(start) ? start : undefined);

  // A worktree has rubrics of its own, but the kill switch and the state are in the main checkout.
  const above = main && isProject(named) ? [{ root: named, env, workspace: top }] : [];
  if (root) return [...above, { root, env, isCopy: above.length > 0 }];
  if (above.length > 0) return above;
  // The rest of the repository loads the same hooks, and its own work is not "outside the project".
  if (isProject(named)) return [{ root: named, env, workspace: start, besideProject: true }];
  const entered = findRoot(cwd);
  return [entered ? { root: entered, env } : { root: start, env, noProject: true }];
}

/** `project` is the project's place in its repository, for a session that starts outside it. */
export async function answerPlainSession(
  event: HookEvent,
  payload: HookPayload,
  env: NodeJS.ProcessEnv,
  project = '.',
): Promise<HookAnswer> {
  if (event === 'SessionStart') hideStoreFromShell(env);
  let answer = noObjection;
  for (const setting of settingsOf(payload, env, project)) {
    const next = await answerHook(event, payload, setting);
    if (refusalIn(next) !== undefined) return next;
    if (next !== noObjection) answer = next;
  }
  return answer;
}
