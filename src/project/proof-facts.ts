// What a sandbox proof is about. Reading it starts no process.
import { statSync } from 'node:fs';
import { hostname, release } from 'node:os';
import { widens } from '../claude/carried-settings.ts';
import { findClaude } from '../claude/find-claude.ts';
import { sandboxFlags, sandboxSettings } from '../claude/sandbox-settings.ts';
import { readSettingsFile, type Settings, sectionOf } from '../claude/settings-file.ts';
import { settingsPlaces } from '../claude/settings-places.ts';
import { findProgram } from '../system/find-program.ts';
import { hashOf } from '../text/hash.ts';
import { readOptional } from '../text/read-file.ts';
import { sandboxPrograms } from '../workspace/sandbox-support.ts';
import { boundsOf } from './bounds.ts';
import { realPath } from './real-path.ts';

export const factNames = {
  machine: 'the machine',
  user: 'the user',
  claude: 'Claude Code',
  programs: 'bubblewrap or socat',
  settings: 'a sandbox setting',
} as const;

export type Facts = Readonly<Record<keyof typeof factNames, string>>;

function stamped(path: string | undefined): string | undefined {
  const stats = path && statSync(path, { throwIfNoEntry: false });
  // Not `ctime`, which changes whenever a package manager links the same file elsewhere.
  return stats && `${realPath(path)} ${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** The parts of a settings file that could widen the sandbox. */
export function reachOf(settings: Settings): Settings {
  const { allow, additionalDirectories } = sectionOf(settings, 'permissions');
  const wider = [allow].flat().filter(rule => widens.test(String(rule)));
  return { sandbox: settings.sandbox, permissions: { allow: wider, additionalDirectories } };
}

export function factsOf(root: string, env: NodeJS.ProcessEnv): Facts {
  const files = settingsPlaces(root, env).map(({ path }) => reachOf(readSettingsFile(path)));
  const own = sandboxSettings(boundsOf(root, env), { settings: {}, base: root });
  return {
    machine: `${hostname()} ${release()} ${hashOf(readOptional('/etc/machine-id')?.toString()).slice(0, 12)}`,
    user: String(process.getuid?.()),
    claude: stamped(findClaude(env)) ?? '',
    programs: sandboxPrograms.flatMap(name => stamped(findProgram(name, env)) ?? []).join(', '),
    settings: hashOf(sandboxFlags, own, files),
  };
}
