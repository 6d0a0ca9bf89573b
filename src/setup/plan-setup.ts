import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { readSettingsFile } from '../claude/settings-file.ts';
import { localSettings, settingsPlaces } from '../claude/settings-places.ts';
import { usesDatabase } from '../project/open-store.ts';
import { paths } from '../project/paths.ts';
import { hash } from '../text/hash.ts';
import { addLines } from './added-lines.ts';
import { codeownersFile, codeownersLines } from './codeowners.ts';
import { type InitChoices, planInit } from './init.ts';
import { type Installed, nothingInstalled, planInstalled, readInstalled } from './installed.ts';
import { lastingTier } from './lasting-tier.ts';
import { missingFolders, type PlannedFile, planContent, readText } from './planned-file.ts';
import { renderSettings } from './render-settings.ts';
import { gateTargets } from './settings-targets.ts';

export interface SetupChoices extends InitChoices {
  readonly scope?: Installed['scope'];
  /** Left out or empty, no CODEOWNERS lines are written. */
  readonly owners?: readonly string[];
}

/** The local settings name this machine's paths, and so stay out of git. */
function ignoreLines(root: string, settings: string): [string, string[]] {
  const name = join(dirname(settings), '.gitignore');
  // Above the project, a new file hides itself too: it is nothing for the rest of the repository to commit.
  const hidden = settings !== localSettings && !existsSync(resolve(root, name));
  return [name, ['/settings.local.json', ...(hidden ? ['/.gitignore'] : [])]];
}

function planLines(root: string, wanted: readonly [string, string[]][], before: Installed['lines']) {
  const added = { ...before };
  const files = wanted.map(([name, lines]) => {
    const result = addLines(readText(resolve(root, name)), lines, before[name]);
    if (result.added) added[name] = result.added;
    return planContent(root, name, result.text);
  });
  return { files, added };
}

function workflowRecord(root: string, own: readonly PlannedFile[]): Installed['workflow'] {
  const file = own.find(({ name }) => name === paths.workflow);
  if (file?.action === 'create') return { text: file.content.toString(), created: true };
  const text = readText(join(root, paths.workflow));
  return text === undefined ? undefined : { text, created: false };
}

const hashesOf = (own: readonly PlannedFile[], before: Installed['files']) =>
  own.flatMap(file =>
    (file.action === 'create' || (file.action === 'update' && file.name in before)) &&
    file.content !== 'store' &&
    file.name !== paths.workflow
      ? [[file.name, hash(file.content)] as const]
      : [],
  );

/** All that `moai init` would do in a folder, given by its real path. It writes nothing. */
export function planSetup(root: string, env: NodeJS.ProcessEnv, choices: SetupChoices): PlannedFile[] {
  // Any settings file that cannot be parsed would close the gates, even one that init does not write.
  for (const { path } of settingsPlaces(root, env)) readSettingsFile(path);
  const before = readInstalled(root) ?? nothingInstalled;
  const { scope = before.scope, owners = [] } = choices;
  const own = planInit(root, choices).filter(({ name }) => name !== paths.store || !usesDatabase(root, env));
  const tier = choices.tier ?? lastingTier(root, env).tier;
  const settings = renderSettings(root, env, {
    tier,
    chosen: Boolean(choices.tier),
    scope,
    added: before.settings,
  });
  const wantedLines = [...gateTargets(root, env).keys()].map(name => ignoreLines(root, name));
  if (owners.length > 0) wantedLines.push([codeownersFile(root), codeownersLines(root, owners)]);
  const lines = planLines(root, wantedLines, before.lines);

  const files = [...own, ...lines.files, ...settings.files];
  const folders = files
    .flatMap(file => (file.action === 'create' ? missingFolders(file.path) : []))
    .map(folder => relative(root, folder));
  const record = planInstalled(root, {
    scope,
    files: { ...before.files, ...Object.fromEntries(hashesOf(own, before.files)) },
    // The project's own folder, and those above it, are the user's even if init had to make them.
    folders: [...new Set([...before.folders, ...folders])].filter(folder => /[^./]/.test(folder)),
    workflow: before.workflow ?? workflowRecord(root, own),
    lines: lines.added,
    settings: settings.added,
  });
  // The record is first, so that it covers whatever a power cut leaves.
  return [record, ...files];
}
