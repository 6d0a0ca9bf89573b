import { readSettingsFile, sectionOf, userSettingsPath } from '../claude/settings-file.ts';
import { managedSettings, settingsPlaces } from '../claude/settings-places.ts';
import { MoaiError } from '../errors.ts';
import { isOn } from '../text/is-on.ts';

const variable = 'MOAI_DISABLE_BYPASS_PERMISSIONS_MODE';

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
  const files =
    root === undefined
      ? [userSettingsPath(env), ...managedSettings()]
      : settingsPlaces(root, env).map(({ path }) => path);
  return files.map(objectionIn).find(Boolean);
}
