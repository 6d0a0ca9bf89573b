// What every launch of an agent with a shell has in common: its mode, its rules and its hooks.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bounds } from '../policy/bounds.ts';
import { teamRules } from '../policy/team-rules.ts';
import type { Surfaces } from '../policy/tiers.ts';
import { trustedPath } from '../system/find-program.ts';
import { agentEnv, isSecret, type Secrets } from './agent-env.ts';
import type { Command } from './agent-process.ts';
import { carriedSettings, nothingCarried } from './carried-settings.ts';
import { anchored, permissionRules } from './deny-rules.ts';
import { rejectedSettings } from './failure.ts';
import type { HookAnswer } from './hook-wire.ts';
import { sandboxFault, sandboxFlags, sandboxSettings } from './sandbox-settings.ts';
import { type Settings, sectionOf } from './settings-file.ts';
import { readAllSettings } from './settings-places.ts';
import { shellSetupCommand, writeShellSetup } from './shell-setup.ts';
import type { SettingsReport } from './stream-event.ts';
import { wereRejected } from './transcript.ts';

export interface HookAddress {
  /** `127.0.0.1:PORT`. Each event is posted to the path of its name. */
  readonly host: string;
  readonly token: string;
  /** How many seconds the client waits for each event's answer. */
  readonly timeouts: Readonly<Record<string, number>>;
}

export interface Gating extends Secrets {
  readonly file: string;
  readonly root: string;
  readonly mode: Surfaces['defaultMode'];
  /** Absent where the machine has no sandbox. */
  readonly bounds?: Bounds;
  readonly address: HookAddress;
  /** The client calls no HTTP hook for this event, so the answer is made beforehand. */
  readonly sessionStart: HookAnswer;
  readonly allow?: readonly string[];
  readonly scratch: string;
}

/** Either would switch every hook off. */
const hookless = { CLAUDE_CODE_SIMPLE: '0', CLAUDE_CODE_SAFE_MODE: '0' };

const settingsIn = (scratch: string) => join(scratch, 'gated-settings.json');

/** The file holds the token. The client reads it once, so it can go before the agent's first call. */
export const hideToken = (scratch: string): void => rmSync(settingsIn(scratch), { force: true });

function hooksOf({ address: { host, token, timeouts }, bounds }: Gating): Settings {
  const headers = { Authorization: `Bearer ${token}` };
  const overHttp = Object.entries(timeouts).map(([event, timeout]) => [
    event,
    [{ hooks: [{ type: 'http', url: `http://${host}/${event}`, headers, timeout, onFailure: 'block' }] }],
  ]);
  const command = [
    'rm -f "$MOAI_LAUNCH/gated-settings.json"',
    // Until it has a task, the client's own output names another id for a session that it continues.
    'echo "moai session $CLAUDE_CODE_SESSION_ID" >&2',
    ...(bounds ? [shellSetupCommand] : []),
    'cat "$MOAI_LAUNCH/session-start.json"',
  ].join('; ');
  return { ...Object.fromEntries(overHttp), SessionStart: [{ hooks: [{ type: 'command', command }] }] };
}

function mergeHooks(...sets: Settings[]): Settings {
  const events = new Set(sets.flatMap(Object.keys));
  return Object.fromEntries([...events].map(event => [event, sets.flatMap(set => set[event] ?? [])]));
}

function settingsOf(gating: Gating, env: NodeJS.ProcessEnv): Settings {
  const { root, address, bounds, allow = [], scratch } = gating;
  const files = readAllSettings(root, env);
  // Repeated, because the client skips the project's file in a subfolder or a clone, and any file with a fault.
  const rules = (list: 'deny' | 'ask') => [
    ...new Set([
      ...teamRules[list].map(rule => anchored(rule, root)),
      ...files.flatMap(({ settings, path, base }) =>
        permissionRules(settings, list, path).map(rule => anchored(rule, base)),
      ),
    ]),
  ];
  const limitsHooks = files.some(({ settings }) => 'allowedHttpHookUrls' in settings);
  const [user = { settings: {}, base: root }, ...others] = files;
  const carried = bounds
    ? carriedSettings(
        user.settings,
        others.map(file => file.settings),
      )
    : nothingCarried;
  // A settings file's variables beat the environment's, so those that are withheld are blanked here.
  const named = files.flatMap(({ settings }) => Object.keys(sectionOf(settings, 'env')));
  const blanked = Object.fromEntries(named.filter(name => isSecret(name, gating)).map(name => [name, '']));
  const unread = (bounds?.hidden ?? []).map(path => anchored('Read(/**)', path).replace('/**)', ')'));
  return {
    ...carried.plain,
    disableAllHooks: false,
    env: { ...blanked, ...hookless, MOAI_LAUNCH: scratch },
    permissions: {
      deny: [...rules('deny'), ...unread],
      ask: rules('ask'),
      allow: [...carried.allow, ...allow],
    },
    hooks: mergeHooks(hooksOf(gating), carried.hooks),
    // With a sandbox on, hooks pass through its proxy.
    sandbox: bounds
      ? sandboxSettings({ ...bounds, hosts: [address.host, ...bounds.hosts] }, user)
      : { network: { allowedDomains: [address.host] } },
    ...(limitsHooks && { allowedHttpHookUrls: [`http://${address.host}/*`] }),
  };
}

interface Start extends Pick<Command, 'args' | 'cwd' | 'env'> {
  /** Where it is known. In that session the project's own command hooks exit early. */
  readonly sessionId?: string;
}

export function gatedCommand(gating: Gating, start: Start): Command {
  const { file, mode, bounds, scratch } = gating;
  const sources = bounds ? sandboxFlags : [];
  const env = agentEnv(start.env, gating);
  if (bounds) {
    writeShellSetup(scratch, bounds, start.cwd, env);
    Object.assign(env, { PATH: trustedPath(env, bounds.writable), MOAI_SANDBOX: gating.root });
  }
  writeFileSync(settingsIn(scratch), JSON.stringify(settingsOf(gating, start.env)), { mode: 0o600 });
  writeFileSync(join(scratch, 'session-start.json'), JSON.stringify(gating.sessionStart));
  return {
    file,
    args: ['--settings', settingsIn(scratch), '--permission-mode', mode, ...sources, ...start.args],
    cwd: start.cwd,
    env: { ...env, ...hookless, MOAI_AGENT: '1', MOAI_LAUNCH: scratch, MOAI_SESSION: start.sessionId },
    scratch,
    mark: `MOAI_LAUNCH=${scratch}`,
  };
}

export const notInForce = (cause: string): string =>
  `moai's gates are not in force, so the agent was stopped: ${cause}. Run "claude doctor" to find the fault.`;

/** What the client's report of its settings shows to be wrong with the gates. */
export function gateFault(report: SettingsReport | undefined, { mode }: Gating): string | undefined {
  if (!report?.sources) return notInForce('Claude Code did not say which settings it uses');
  if (wereRejected(report)) return rejectedSettings;
  const key = ['disableAllHooks', 'allowManagedHooksOnly'].find(name => report.effective?.[name] === true);
  if (key) return notInForce(`an administrator has set ${key}`);
  const weakness = mode === 'bypassPermissions' ? sandboxFault(report.effective ?? {}) : undefined;
  return weakness && notInForce(weakness);
}
