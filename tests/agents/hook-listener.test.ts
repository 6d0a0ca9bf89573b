import { expect, onTestFinished, test } from 'vitest';
import { startHookListener } from '../../src/agents/hook-listener.ts';

async function listen() {
  const fail = () => Promise.reject(new Error('The disk is full'));
  const { address, close } = await startHookListener(
    { PreToolUse: { answer: payload => (payload.fail ? fail() : {}) }, PermissionRequest: { answer: fail } },
    () => {},
  );
  onTestFinished(close);
  return async (event: string, body: string, token = address.token) => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`http://${address.host}/${event}`, { method: 'POST', headers, body });
    expect(response.status).toBe(200);
    return response.text();
  };
}

test('a hook with no objection says nothing', async () => {
  expect(await (await listen())('PreToolUse', '{}')).toBe('{}');
});

test.each([
  ['a wrong token', 'PreToolUse', () => '{}', 'token', 'wrong'],
  ['a broken payload', 'PreToolUse', () => '{"tool', 'not JSON', undefined],
  [
    'a payload over the limit',
    'PreToolUse',
    () => JSON.stringify({ text: 'x'.repeat(17e6) }),
    '16 MB',
    undefined,
  ],
  ['a gate that throws', 'PreToolUse', () => '{"fail":true}', 'The disk is full', undefined],
  ['a prompt that cannot be put', 'PermissionRequest', () => '{}', 'The disk is full', undefined],
])('%s is answered with a denial that says why', async (_, event, body, cause, token) => {
  const answer = await (await listen())(event, body(), token);
  expect(answer).toContain('"deny"');
  expect(answer).toContain(cause);
});

test.each(['approve/r1', 'constructor', ''])('"/%s" serves nothing, even with the token', async path => {
  expect(await (await listen())(path, '{}')).toContain('only the hooks');
});
