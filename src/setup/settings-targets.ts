// What moai wants in each of Claude Code's settings files.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { anchored } from '../claude/deny-rules.ts';
import { hookGroup, projectOfHook } from '../claude/hook-command.ts';
import { homeOf } from '../claude/settings-file.ts';
import { localSettings, repositoryOf } from '../claude/settings-places.ts';
import { hookEvents } from '../gates/answer-hook.ts';
import { teamRules } from '../policy/team-rules.ts';
import { paths } from '../project/paths.ts';
import { realPath } from '../project/real-path.ts';
import type { Wanted } from './merge-settings.ts';
import { packagePath } from './package-files.ts';

export const sharedRules: NonNullable<Wanted['rules']> = (['deny', 'ask'] as const).flatMap(list =>
  teamRules[list].map(rule => ({ list, rule })),
);

/** The folder whose local settings a session in a subfolder loads. Claude Code ignores a repository at the home folder. */
export function settingsTop(root: string, env: NodeJS.ProcessEnv): string | undefined {
  const top = repositoryOf(root);
  return top === realPath(homeOf(env)) ? undefined : top;
}

/** The gates for each local settings file that a session in the project may load, by its name. */
export function gateTargets(root: string, env: NodeJS.ProcessEnv): Map<string, Wanted> {
  const top = settingsTop(root, env) ?? root;
  const target = { node: process.execPath, cli: packagePath('dist/cli.js'), project: relative(top, root) };
  // The same command in both files runs once.
  const hooks = Object.fromEntries(hookEvents.map(event => [event, hookGroup(event, target)]));
  const rules = sharedRules.map(({ list, rule }) => ({ list, rule: anchored(rule, root) }));
  const targetIn = (folder: string): [string, Wanted] => {
    const ownsHook = (command: unknown) => {
      const project = projectOfHook(command);
      if (project === undefined) return false;
      // The top of a repository holds the hooks of all its projects.
      return project === target.project || folder !== top || !existsSync(join(top, project, paths.pipeline));
    };
    return [relative(root, join(folder, localSettings)), { rules, hooks, ownsHook }];
  };
  return new Map([root, top].map(targetIn));
}
