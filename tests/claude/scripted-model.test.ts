import { expect, test } from 'vitest';
import { scriptedLaunch } from '../support/agent-jobs.ts';

const ask = (url: string | undefined, body: string) =>
  fetch(`${url}/v1/messages?beta=true`, { method: 'POST', body });

const plainRequest = JSON.stringify({
  model: 'm',
  system: 'Rules',
  messages: [{ role: 'user', content: '記事' }],
});

test('a request that asks for no stream gets plain JSON, and is recorded in bytes', async () => {
  const { options, requests } = await scriptedLaunch(() => ({ text: 'Look', tool: 'Read', input: { a: 1 } }));
  const answer = await ask(options.env.ANTHROPIC_BASE_URL, plainRequest);
  expect(await answer.json()).toMatchObject({
    content: [{ text: 'Look' }, { name: 'Read', input: { a: 1 } }],
    stop_reason: 'tool_use',
  });
  expect(requests).toMatchObject([
    { bytes: plainRequest.length + 4, system: 'Rules', text: '記事', tools: [] },
  ]);
});

test('a script that throws gives an error that says why', async () => {
  const { options } = await scriptedLaunch(() => {
    throw new Error('No such step');
  });
  const answer = await ask(options.env.ANTHROPIC_BASE_URL, plainRequest);
  expect(answer.status).toBe(400);
  expect(await answer.text()).toContain('No such step');
});
