// What a person should know about a set-up, because moai cannot mend it for them.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readSettingsFile } from '../claude/settings-file.ts';
import { localSettings, mainCheckoutOf, settingsPlaces } from '../claude/settings-places.ts';
import type { Tier } from '../policy/tiers.ts';
import { readInstalled } from './installed.ts';
import { fileMode, modeFiles, modeIn } from './render-settings.ts';
import { gateTargets, settingsTop } from './settings-targets.ts';

export function subfolderNote(root: string, env: NodeJS.ProcessEnv): string | undefined {
  const top = settingsTop(root, env);
  const lead = 'Start claude in the project folder itself: in a subfolder it would not load the gates';
  if (!top) return `${lead}, since there is no git repository here. "git init" mends that.`;
  const main = mainCheckoutOf(top);
  if (!main || existsSync(join(main, localSettings))) return undefined;
  return `${lead}, since this is a worktree. "moai init" in the main checkout mends that.`;
}

function trackedNote(root: string, env: NodeJS.ProcessEnv, name: string): string | undefined {
  // A repository's own configuration could name a program to run as its file monitor.
  const args = ['-c', 'core.fsmonitor=false', 'ls-files', '--error-unmatch', '--', name];
  if (spawnSync('git', args, { cwd: root, env, stdio: 'ignore' }).status !== 0) return undefined;
  return `git tracks ${name}, which now names paths on this machine. Run "git rm --cached ${name}" before you commit.`;
}

function modeNote(root: string, env: NodeJS.ProcessEnv, tier: Tier): string | undefined {
  const name = modeFiles(root, env).find(name => modeIn(root, name) !== undefined);
  const mode = name && modeIn(root, name);
  if (!name || mode === fileMode(tier)) return undefined;
  const isReplaceable = readInstalled(root)?.scope !== 'user' || name === modeFiles(root, env)[2];
  const cure = isReplaceable
    ? `"moai tier ${tier}" sets the tier's mode.`
    : "Remove it to use the tier's mode.";
  return `Your own defaultMode, ${JSON.stringify(mode)} in ${name}, is kept. ${cure}`;
}

export const hooksOffNotes = (root: string, env: NodeJS.ProcessEnv) =>
  settingsPlaces(root, env).flatMap(({ path }) =>
    ['disableAllHooks', 'allowManagedHooksOnly']
      .filter(key => readSettingsFile(path)[key] === true)
      .map(key => `${path} sets ${key}, so a plain claude runs without moai's gates until that is removed.`),
  );

/** For a project that has just been set up. */
export function setupNotes(root: string, env: NodeJS.ProcessEnv, tier: Tier): string[] {
  const personal = [...gateTargets(root, env).keys()].filter(name => existsSync(resolve(root, name)));
  const notes = [
    subfolderNote(root, env),
    ...personal.map(name => trackedNote(root, env, name)),
    modeNote(root, env, tier),
    ...hooksOffNotes(root, env),
  ];
  return notes.filter(note => note !== undefined);
}
