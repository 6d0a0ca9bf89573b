import { readSettingsFile, type Settings, sectionOf, userSettingsPath } from './settings-file.ts';

/** Settings that name a command which yields credentials. */
export const loginKeys = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh'];

/** These would change an agent's effort, tools, permission mode or context. */
const dropped = [
  'CLAUDE_CODE_EFFORT_LEVEL',
  'CLAUDE_CODE_DISABLE_THINKING',
  'MAX_THINKING_TOKENS',
  'CLAUDE_CODE_SIMPLE',
  'CLAUDE_CODE_SAFE_MODE',
  'CLAUDE_CODE_COORDINATOR_MODE',
  'CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS',
  'CLAUDE_CODE_SUBPROCESS_ENV_SCRUB',
  'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD',
  'CLAUDE_CODE_SSE_PORT',
];

// The client's own ten retries take minutes to report an expired login. The runner does the long waiting.
const defaults = { CLAUDE_CODE_MAX_RETRIES: '3' };

const fixed = {
  MOAI_AGENT: '1',
  CLAUDE_CODE_NO_MODEL_FALLBACK: '1',
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  // No update check or telemetry to wait for at the start and the exit.
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
};

/** The variables in the user's own settings file. */
export function userVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const variables = sectionOf(readSettingsFile(userSettingsPath(env)), 'env');
  const scalars = Object.entries(variables).filter(([, value]) => typeof value !== 'object');
  return Object.fromEntries(scalars.map(([name, value]) => [name, String(value)]));
}

/** A restricted launch reads none of the user's settings, so their way of logging in is carried over. */
export function launchEnv(given: NodeJS.ProcessEnv): { env: NodeJS.ProcessEnv; login: Settings } {
  const user = readSettingsFile(userSettingsPath(given));
  // As in Claude Code itself, the settings' variables beat the process's.
  const env: NodeJS.ProcessEnv = { ...defaults, ...given, ...userVariables(given), ...fixed };
  for (const name of dropped) delete env[name];
  const login = loginKeys.filter(key => typeof user[key] === 'string').map(key => [key, user[key]]);
  return { env, login: Object.fromEntries(login) };
}
