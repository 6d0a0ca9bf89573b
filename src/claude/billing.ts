// Who pays for a launch. It is read from the variables and files that the client reads, and no service is asked.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../errors.ts';
import { isOn } from '../text/is-on.ts';
import { launchEnv } from './launch-env.ts';
import { homeOf, readSettingsFile, sectionOf, userSettingsPath } from './settings-file.ts';

const clouds = {
  CLAUDE_CODE_USE_BEDROCK: 'Amazon Bedrock',
  CLAUDE_CODE_USE_VERTEX: 'Google Vertex AI',
  CLAUDE_CODE_USE_FOUNDRY: 'Microsoft Foundry',
};

function storedLogin(env: NodeJS.ProcessEnv): string | undefined {
  const account = readSettingsFile(join(env.CLAUDE_CONFIG_DIR || homeOf(env), '.claude.json'));
  if (account.primaryApiKey) return 'the Claude Console account that Claude Code is logged in to';
  const { emailAddress } = sectionOf(account, 'oauthAccount');
  const login = 'the Claude account that Claude Code is logged in to';
  if (typeof emailAddress === 'string') return `${login} (${emailAddress})`;
  return existsSync(join(dirname(userSettingsPath(env)), '.credentials.json')) ? login : undefined;
}

/** In the order that the client prefers them. */
function payerOf({ env, login }: ReturnType<typeof launchEnv>): string | undefined {
  const cloud = Object.entries(clouds).find(([name]) => isOn(env[name]));
  if (cloud) return `your ${cloud[1]} account, since ${cloud[0]} is set`;
  if (env.ANTHROPIC_AUTH_TOKEN) return 'the token in ANTHROPIC_AUTH_TOKEN';
  if (env.ANTHROPIC_API_KEY) return 'the API key in ANTHROPIC_API_KEY, not to a Claude subscription';
  if (login.apiKeyHelper) return 'the key that your apiKeyHelper gives, not to a Claude subscription';
  if (env.CLAUDE_CODE_OAUTH_TOKEN) return 'the Claude subscription of CLAUDE_CODE_OAUTH_TOKEN';
  return storedLogin(env);
}

/** A sentence that holds no secret. Undefined if there is no login. */
export function billingLine(given: NodeJS.ProcessEnv): string | undefined {
  const launch = launchEnv(given);
  const payer = payerOf(launch);
  const address = launch.env.ANTHROPIC_BASE_URL ?? '';
  // The rest of an address may hold a password.
  const route = URL.canParse(address) ? ` Requests go to ${new URL(address).host} (ANTHROPIC_BASE_URL).` : '';
  return payer && `Runs will be billed to ${payer}.${route}`;
}

/** The same for the start of a run, which a broken file must not stop before it is needed. */
export function billingNotice(env: NodeJS.ProcessEnv): string | undefined {
  try {
    return billingLine(env);
  } catch (error) {
    return `Who will be billed is not known: ${messageOf(error)}`;
  }
}
