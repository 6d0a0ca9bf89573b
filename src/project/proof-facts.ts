// What a sandbox proof is about. Reading it starts no process.
import { hostname, release } from 'node:os';
import { findClaude } from '../claude/find-claude.ts';
import { sandboxFlags, sandboxSettings } from '../claude/sandbox-settings.ts';
import { readSettingsFile, type Settings, sectionOf } from '../claude/settings-file.ts';
import { settingsPlaces } from '../claude/settings-places.ts';
import { findProgram } from '../text/find-program.ts';
import { hashOf } from '../text/hash.ts';
import { readOptional } from '../text/read-file.ts';
import { sandboxPrograms } from '../workspace/sandbox-support.ts';
import { boundsOf } from './bounds.ts';
import { stampOf } from './gates-file.ts';
import { realPath } from './real-path.ts';

export const factNames = {
  machine: 'the machine',
  user: 'the user',
  claude: 'Claude Code',
  programs: 'bubblewrap or socat',
  settings: 'a sandbox setting',
} as const;

export type Facts = Readonly<Record<keyof typeof factNames, string>>;

const stamped = (path: string | undefined) => path && `${realPath(path)} ${stampOf(path)}`;

/** The parts of a settings file that could widen the sandbox. */
export function reachOf(settings: Settings): Settings {
  const { allow, additionalDirectories } = sectionOf(settings, 'permissions');
  const wider = [allow].flat().filter(rule => /^(Edit|Write|Read|WebFetch)\b/.test(String(rule)));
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
