import { loadConfig } from '../project/config.ts';
import { realPath } from '../project/real-path.ts';
import { type CheckResult, keepResults, readResult } from '../store/gate-results.ts';
import { hashOf } from '../text/hash.ts';
import { withGateProject } from './gate-project.ts';
import type { HookSetting } from './hook-setting.ts';
import { notFound, type Place, runCondition } from './run-condition.ts';
import { treeState } from './tree-state.ts';

export type { CheckResult };

/** A failure can have a cause outside the files, such as a database that was down. */
const failureLastsMs = 10 * 60_000;

/** Runs commands in order, confined. One that has already run on these files is not run again. */
export async function runGateChecks(
  setting: HookSetting,
  { commands, signal, ...place }: Place & { readonly commands: readonly string[] },
): Promise<CheckResult[]> {
  if (commands.length === 0) return [];
  const cwd = realPath(place.cwd);
  const { limits, sandbox, secrets } = loadConfig(setting.root);
  const basisOf = (state: object | undefined) => hashOf(state, limits.checkSeconds, sandbox, secrets);
  return withGateProject(setting, async ({ store, now }) => {
    const before = await treeState(setting, cwd);
    const results: CheckResult[] = [];
    const lasting = [];
    let hasRun = false;
    for (const command of new Set(commands)) {
      const kept = await readResult(store, cwd, command);
      const stands = kept?.basis === basisOf(before) && (kept.passed || now() - kept.at < failureLastsMs);
      const result = stands ? kept : await runCondition(setting, { command, exits: 0 }, { cwd, signal });
      const { passed, output } = result;
      hasRun ||= !stands;
      results.push({ command, passed, output });
      const isMissing = 'code' in result && result.code === notFound;
      if (!isMissing) lasting.push({ command, passed, output, at: stands ? kept.at : now() });
    }
    // Checks write caches and builds, so the state after them counts, unless the files themselves have changed.
    const after = hasRun ? await treeState(setting, cwd) : undefined;
    if (after && after.files === before?.files) {
      const kept = lasting.map(result => ({ ...result, basis: basisOf(after) }));
      await keepResults(store, cwd, kept);
    }
    return results;
  });
}
