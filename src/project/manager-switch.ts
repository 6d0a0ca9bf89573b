import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readSettingsFile, sectionOf, userSettingsPath } from '../claude/settings-file.ts';
import { MoaiError } from '../errors.ts';
import { isOn } from '../text/is-on.ts';
import { settingsFiles } from './constitution-files.ts';

const variable = 'MOAI_DISABLE_BYPASS_PERMISSIONS_MODE';

const managedFolder =
  process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';

function managedFiles(): string[] {
  const main = join(managedFolder, 'managed-settings.json');
  const parts = join(managedFolder, 'managed-settings.d');
  try {
    const names = readdirSync(parts).filter(name => name.endsWith('.json'));
    return [main, ...names.map(name => join(parts, name))];
  } catch {
    return [main];
  }
}

function objectionIn(path: string): string | undefined {
  try {
    const { disableBypassPermissionsMode } = sectionOf(readSettingsFile(path), 'permissions');
    return disableBypassPermissionsMode ? `${path} sets disableBypassPermissionsMode` : undefined;
  } catch (error) {
    if (!(error instanceof MoaiError)) throw error;
    return `${path} cannot be read, and may set disableBypassPermissionsMode`;
  }
}

/** Why nothing may run with `bypassPermissions`, if someone has said so. */
export function bypassForbidden(root: string | undefined, env: NodeJS.ProcessEnv): string | undefined {
  if (isOn(env[variable])) return `${variable} is set`;
  const own = root === undefined ? [] : settingsFiles.map(path => join(root, path));
  return [...managedFiles(), userSettingsPath(env), ...own].map(objectionIn).find(Boolean);
}
