// Claude Code's own sandbox, set strictly. The proof and every launch get their settings here.
import { resolve } from 'node:path';
import type { Bounds } from '../policy/bounds.ts';
import { type Settings, sectionOf } from './settings-file.ts';

/** The user's own file could widen the sandbox, so it is not loaded. These two cannot. */
export const sandboxFlags = ['--setting-sources=project,local'];

/** The client needs them, and its shell does not. */
export const loginVariables = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'ANTHROPIC_FOUNDRY_API_KEY',
  'ANTHROPIC_CUSTOM_HEADERS',
  'CLAUDE_CODE_OAUTH_TOKEN',
  'AWS_BEARER_TOKEN_BEDROCK',
  'AWS_SECRET_ACCESS_KEY',
  'AWS_SESSION_TOKEN',
];

export const textsAt = (settings: Settings, key: string): string[] =>
  [settings[key]].flat().filter(each => typeof each === 'string');

/** Of the user's own sandbox settings, those that narrow it. */
function narrowing({ settings, base }: { readonly settings: Settings; readonly base: string }) {
  const own = sectionOf(settings, 'sandbox');
  const paths = (key: string) =>
    textsAt(sectionOf(own, 'filesystem'), key).map(path =>
      path.startsWith('~') ? path : resolve(base, path),
    );
  const deniedDomains = textsAt(sectionOf(own, 'network'), 'deniedDomains');
  return { denyRead: paths('denyRead'), denyWrite: paths('denyWrite'), deniedDomains };
}

export function sandboxSettings(bounds: Bounds, user: Parameters<typeof narrowing>[0]): Settings {
  const { denyRead, denyWrite, deniedDomains } = narrowing(user);
  return {
    enabled: true,
    failIfUnavailable: true,
    allowUnsandboxedCommands: false,
    // The sandbox takes away no approval that the tier asks for.
    autoAllowBashIfSandboxed: false,
    enableWeakerNestedSandbox: false,
    enableWeakerNetworkIsolation: false,
    filesystem: {
      disabled: false,
      allowWrite: bounds.writable,
      denyWrite: [...bounds.readOnly, ...denyWrite],
      denyRead: [...bounds.hidden, ...denyRead],
    },
    // Without `strictAllowlist`, bypassPermissions opens every host.
    network: {
      strictAllowlist: true,
      allowAllUnixSockets: false,
      allowedDomains: bounds.hosts,
      deniedDomains,
    },
    credentials: { envVars: loginVariables.map(name => ({ name, mode: 'deny' })) },
  };
}

/** How the settings in force fall short of these, as only an administrator's can. */
export function sandboxFault(effective: Settings): string | undefined {
  const sandbox = sectionOf(effective, 'sandbox');
  const wanted = [
    ['enabled', sandbox.enabled, true],
    ['failIfUnavailable', sandbox.failIfUnavailable, true],
    ['allowUnsandboxedCommands', sandbox.allowUnsandboxedCommands, false],
    ['filesystem.disabled', sectionOf(sandbox, 'filesystem').disabled, false],
    ['network.strictAllowlist', sectionOf(sandbox, 'network').strictAllowlist, true],
  ] as const;
  const wrong = wanted.find(([, found, value]) => found !== value);
  return wrong && `sandbox.${wrong[0]} is not ${wrong[2]}`;
}

/** The hosts that a command's result says were blocked. */
export const blockedHostsIn = (result: string): string[] =>
  (result.match(/(?<=deny network-outbound )[\w.-]+:\d+/g) ?? []).map(host => host.replace(/:(80|443)$/, ''));
