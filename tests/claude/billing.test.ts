import { expect, test } from 'vitest';
import { billingLine } from '../../src/claude/billing.ts';
import { scratch } from '../support/scratch.ts';

const account = { '.claude.json': '{"oauthAccount":{"emailAddress":"ann@example.com"}}' };
const settings = (keys: object) => ({ ...account, '.claude/settings.json': JSON.stringify(keys) });

test.each([
  [account, {}, 'logged in to (ann@example.com)'],
  [account, { ANTHROPIC_API_KEY: 'hidden' }, 'API key in ANTHROPIC_API_KEY, not to a Claude subscription'],
  [account, { ANTHROPIC_API_KEY: 'hidden', ANTHROPIC_AUTH_TOKEN: 'hidden' }, 'ANTHROPIC_AUTH_TOKEN'],
  [account, { CLAUDE_CODE_USE_BEDROCK: '0' }, 'ann@example.com'],
  [account, { ANTHROPIC_BASE_URL: 'https://me:hidden@gate.example/hidden' }, 'go to gate.example'],
  [settings({ env: { CLAUDE_CODE_USE_BEDROCK: 1 } }), { ANTHROPIC_API_KEY: 'hidden' }, 'Amazon Bedrock'],
  [settings({ apiKeyHelper: 'echo hidden' }), {}, 'apiKeyHelper'],
  [{ '.claude.json': '{"primaryApiKey":"hidden"}' }, {}, 'Console account'],
])('with %j and %j, the line names "%s" and no secret', (files, variables, payer) => {
  const line = billingLine({ HOME: scratch(files), ...variables });
  expect(line).toContain(payer);
  expect(line).not.toContain('hidden');
});

test('with no login there is no line', () => {
  expect(billingLine({ HOME: scratch() })).toBeUndefined();
});
