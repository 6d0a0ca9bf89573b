import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { bash, limits, openCodingSite } from '../support/coding.ts';
import { needsSandbox } from '../support/needs.ts';

const push = 'git push origin main';

test('a wait outlasts the limits, and the agent goes on only when it has its job slot back', async () => {
  const site = await openCodingSite();
  site.play(bash(push));
  const heard: [boolean, string[]][] = [];
  const onWait = (waiting: boolean) => void heard.push([waiting, site.pushed()]);
  const run = site.code({}, { onWait, limits: { ...limits, seconds: 8, silenceSeconds: 6 } });
  await site.request('r1');
  await setTimeout(8500);
  await site.answer('r1', { approved: true });
  expect(await run).toMatchObject({ ok: true });
  expect(heard).toEqual([
    [true, []],
    [false, []],
  ]);
  expect(site.pushed()).toEqual(['main']);
});

test('a push asked for at 02:00 and approved at 08:00, after the agent was ended, happens exactly once', async () => {
  const site = await openCodingSite();
  const night = new AbortController();
  site.play(bash(push, 'Push the work'));
  const first = site.code({ item: 1 }, { signal: night.signal });
  await site.request('r1');
  night.abort();
  const { sessionId, ...outcome } = await first;
  expect(outcome).toMatchObject({ ok: false, failure: { kind: 'stopped' } });
  expect([await site.inbox(), site.pushed()]).toEqual([['r1'], []]);
  await site.answer('r1', { approved: true });

  site.play(bash(`${push}:other`), bash(push, 'Push it now'), bash(push));
  const second = site.code({ item: 1, resume: sessionId, prompt: 'Go on.' });
  expect((await site.request('r2')).title).toBe(`Bash: ${push}:other`);
  await site.answer('r2', { approved: false });
  expect((await site.request('r3')).title).toBe(`Bash: ${push}`);
  expect(site.pushed()).toEqual(['main']);
  await site.answer('r3', { approved: false });
  expect(await second).toMatchObject({ ok: true, sessionId });
  expect(site.model.requests.at(-1)?.text).toContain('Do the work.');
});

test('an approval outlives an agent that is ended while it waits for a job slot, and serves no other item', async () => {
  const site = await openCodingSite();
  const stop = new AbortController();
  const onWait = (waiting: boolean) => (waiting ? undefined : new Promise<void>(() => stop.abort()));
  site.play(bash(push));
  const first = site.code({ item: 1 }, { signal: stop.signal, onWait });
  await site.request('r1');
  await site.answer('r1', { approved: true });
  const { sessionId } = await first;

  site.play(bash(push));
  const other = site.code({ item: 2 });
  await site.request('r2');
  await site.answer('r2', { approved: false });
  await other;
  expect(site.pushed()).toEqual([]);

  site.play(bash(push));
  await site.code({ item: 1, resume: sessionId });
  expect(site.pushed()).toEqual(['main']);
});

test('a request is withdrawn when its agent finishes without it', async () => {
  const site = await openCodingSite();
  const stop = new AbortController();
  site.play(bash(push));
  const first = site.code({}, { signal: stop.signal });
  await site.request('r1');
  stop.abort();
  await site.code({ resume: (await first).sessionId });
  expect(await site.inbox()).toEqual([]);
});

test('"always allow" holds for the project, yields to an ask rule, and can be taken back', async () => {
  const site = await openCodingSite({ tier: 'semi-auto' });
  const make = bash('mkdir -p out');
  async function asks(id: string, always = false) {
    site.play(make);
    const run = site.code();
    const ask = await site.request(id);
    await site.answer(id, { approved: true, always });
    await run;
    return ask.always;
  }

  const rule = String(await asks('r1', true));
  expect(await site.json('allowed')).toMatchObject([{ rule }]);
  site.play(make);
  expect(await site.code()).toMatchObject({ ok: true, value: { refused: [] } });

  site.write({ '.claude/settings.json': '{"permissions":{"ask":["Bash(mkdir *)"]}}' });
  expect(await asks('r2')).toBeUndefined();
  site.write({ '.claude/settings.json': '{}' });

  expect(await site.moai('allowed', '--remove', 'Bash(other)')).toMatchObject({ code: 2 });
  expect(await site.json('allowed', '--remove', rule)).toEqual([]);
  expect(await asks('r3')).toBe(rule);
});

test("a subagent's call reaches the inbox too", async () => {
  const site = await openCodingSite();
  const input = { subagent_type: 'general-purpose', description: 'Push', prompt: 'Push the work.' };
  site.play({ tool: 'Agent', input }, bash(push));
  const run = site.code();
  await site.request('r1');
  await site.answer('r1', { approved: true });
  expect(await run).toMatchObject({ ok: true });
  expect(site.pushed()).toEqual(['main']);
});

test('a deny rule that was added during the wait beats the approval', async () => {
  const site = await openCodingSite();
  site.play(bash(push));
  const run = site.code();
  await site.request('r1');
  site.write({ '.claude/settings.json': JSON.stringify({ permissions: { deny: [`Bash(${push})`] } }) });
  await site.answer('r1', { approved: true });
  await run;
  expect(site.pushed()).toEqual([]);
});

test('the request for a push says that the sandbox has no credentials, and another request does not', async context => {
  needsSandbox(context);
  const site = await openCodingSite();
  site.play(bash(push), bash('node -e 0'));
  const run = site.code();
  expect((await site.request('r1')).cautions.join()).toContain('none of your credentials');
  await site.answer('r1', { approved: false });
  expect((await site.request('r2')).cautions.join()).not.toContain('credentials');
  await site.answer('r2', { approved: false });
  await run;
});
