import { resolve } from 'node:path';
import { readSettingsFile, sectionOf, userSettingsPath } from '../claude/settings-file.ts';
import { localSettings, teamSettings } from '../claude/settings-places.ts';
import { surfaces, type Tier } from '../policy/tiers.ts';
import { shownPath } from '../project/shown-path.ts';
import type { Installed } from './installed.ts';
import { mergeSettings, noAdditions, type Wanted } from './merge-settings.ts';
import { type PlannedFile, planContent, readText } from './planned-file.ts';
import { gateTargets, sharedRules } from './settings-targets.ts';

export interface SettingsChoices {
  readonly tier: Tier;
  /** Whether a person has just chosen the tier, and so lets it replace a mode of their own. */
  readonly chosen: boolean;
  readonly scope: Installed['scope'];
  /** What moai has added so far. */
  readonly added: Installed['settings'];
  /** Leaves the team's file, which is committed, as it is. */
  readonly personalOnly?: boolean;
}

export interface RenderedSettings {
  readonly files: PlannedFile[];
  readonly added: Installed['settings'];
}

/** bypassPermissions is given to each launch, with the sandbox. In a file it would apply without one. */
export function fileMode(tier: Tier): 'default' | 'acceptEdits' {
  const { defaultMode } = surfaces[tier];
  return defaultMode === 'bypassPermissions' ? 'acceptEdits' : defaultMode;
}

/** The files that may set a mode, from the one that counts most. */
export const modeFiles = (root: string, env: NodeJS.ProcessEnv): [string, string, string] => [
  localSettings,
  teamSettings,
  shownPath(root, userSettingsPath(env)),
];

export const modeIn = (root: string, name: string): unknown =>
  sectionOf(readSettingsFile(resolve(root, name)), 'permissions').defaultMode;

/** Whether the mode in force is one that moai did not write. */
function hasOwnMode(root: string, names: readonly string[], added: Installed['settings']): boolean {
  const name = names.find(name => modeIn(root, name) !== undefined);
  return name !== undefined && modeIn(root, name) !== added[name]?.mode?.wrote;
}

function merge(root: string, targets: Map<string, Wanted>, before: Installed['settings']): RenderedSettings {
  const added = { ...before };
  const files = [...targets].map(([name, wanted]) => {
    const path = resolve(root, name);
    // Refuses a file that Claude Code could not read either.
    readSettingsFile(path);
    const merged = mergeSettings(path, readText(path), before[name] ?? noAdditions, wanted);
    added[name] = merged.added;
    // A file that moai no longer has a part in is forgotten.
    if (!wanted.rules && !wanted.mode) delete added[name];
    return planContent(root, name, merged.text);
  });
  return { files, added };
}

/** Every file in which moai has, or may have, a part, wanting nothing. */
function emptyTargets(root: string, env: NodeJS.ProcessEnv, added: Installed['settings']) {
  const targets = new Map(Object.keys(added).map((name): [string, Wanted] => [name, {}]));
  for (const [name, { ownsHook }] of gateTargets(root, env)) targets.set(name, { ownsHook });
  return targets;
}

/** The settings files as they should be. It writes nothing, and refuses a file that it cannot parse. */
export function renderSettings(
  root: string,
  env: NodeJS.ProcessEnv,
  choices: SettingsChoices,
): RenderedSettings {
  const { tier, chosen, scope, added, personalOnly } = choices;
  const targets = new Map<string, Wanted>([
    [teamSettings, {}],
    ...emptyTargets(root, env, added),
    ...gateTargets(root, env),
  ]);
  if (personalOnly) targets.delete(teamSettings);
  else targets.set(teamSettings, { rules: sharedRules });

  const [local, team, user] = modeFiles(root, env);
  const home = scope === 'user' ? user : local;
  if (chosen || !hasOwnMode(root, scope === 'user' ? [user] : [local, team, user], added)) {
    targets.set(home, { ...targets.get(home), mode: fileMode(tier) });
  }
  return merge(root, targets, added);
}

/** The settings files without all that moai added. */
export const unrenderSettings = (
  root: string,
  env: NodeJS.ProcessEnv,
  added: Installed['settings'],
): PlannedFile[] => merge(root, emptyTargets(root, env, added), added).files;
