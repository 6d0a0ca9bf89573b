import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { agentEnv } from '../../src/claude/agent-env.ts';
import { discord } from '../../src/notify/discord.ts';
import { type Notice, textFor } from '../../src/notify/notice.ts';
import { ntfy } from '../../src/notify/ntfy.ts';
import { slack } from '../../src/notify/slack.ts';
import { loadConfig } from '../../src/project/config.ts';
import { paths } from '../../src/project/paths.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { openNotices } from '../../src/runner/send-notices.ts';
import { acceptAll } from '../support/accepted-site.ts';
import { article, checksOnly, openSite, type SiteOptions } from '../support/site.ts';

const notify = (to: string) => `notify: [{ to: ${to}, env: MY_ADDRESS }]`;
const failing = (title: string) => article(title, 'A game-changer.');

/** Status 0 never answers. */
async function open(config: string, options: SiteOptions = {}) {
  const hook = { status: 200, bodies: [] as string[] };
  const server = createServer(async (request, response) => {
    hook.bodies.push(await text(request));
    if (hook.status > 0) response.writeHead(hook.status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const site = await openSite({ agent: 'none', rubric: checksOnly, config, ...options });
  site.env.MY_ADDRESS = `http://127.0.0.1:${(server.address() as AddressInfo).port}/s3cret`;
  const clock = { ahead: 0 };
  const project = { ...site.project, now: () => Date.now() + clock.ahead };
  const errors = async () =>
    (await project.store.events({ kinds: ['error'], limit: 9 })).map(entry => entry.text);
  const pause = (text: string) =>
    project.store.commit({ events: [{ at: project.now(), actor: 'runner', kind: 'paused', text }] });
  return {
    ...site,
    project,
    hook,
    clock,
    errors,
    pause,
    run: () => runPipeline(project, { untilIdle: true }),
  };
}

test('a burst is one message with its findings, sent once across runners and restarts', async () => {
  const site = await open(notify('slack'), { tier: 'semi-auto' });
  await site.submit('a.md', failing('Ping <!channel> & <@U1>'));
  await site.submit('b.md', article('Sound'));
  await site.run();
  await Promise.all([site.run(), site.run()]);
  expect(site.hook.bodies).toHaveLength(1);
  const payload = JSON.parse(site.hook.bodies[0] ?? '');
  expect(payload.mrkdwn).toBe(false);
  expect(payload.text).not.toContain('<');
  for (const part of ['&lt;!channel&gt;', 'is quarantined', '[ban]', 'game-changer', 'Request 2-1 waits'])
    expect(payload.text).toContain(part);
  expect(agentEnv(site.env, loadConfig(site.root))).not.toHaveProperty('MY_ADDRESS');
});

test('what happened before a channel was configured is not replayed', async () => {
  const site = await open('');
  await site.submit('a.md', failing('Old'));
  await site.run();
  site.write({ [paths.pipeline]: `${site.read(paths.pipeline)}${notify('discord')}\n` });
  await acceptAll(site);
  await site.submit('b.md', failing('New @everyone'));
  await site.run();
  const [payload, ...more] = site.hook.bodies.map(body => JSON.parse(body));
  expect(more).toEqual([]);
  expect(payload).toMatchObject({ content: expect.stringContaining('New'), allowed_mentions: { parse: [] } });
  expect(payload.content).not.toContain('Old');
});

test('an unaccepted edit cannot silence the notice about itself, and the kill switch is told once', async () => {
  const site = await open(notify('ntfy'));
  await site.run();
  site.write({ [paths.pipeline]: site.read(paths.pipeline)?.replace(notify('ntfy'), '') ?? '' });
  await site.run();
  await site.moai('kill');
  await Promise.all([site.run(), site.run()]);
  await site.run();
  expect(site.hook.bodies).toEqual([
    expect.stringContaining('Accept the change'),
    expect.stringContaining('Paused'),
  ]);
});

test('a live runner sends at most one message a minute', async () => {
  const site = await open(notify('ntfy'));
  const config = loadConfig(site.root);
  const notices = await openNotices(site.project, expect.unreachable);
  for (let second = 0; second < 100; second += 5) {
    await site.pause(`Reason ${second}.`);
    await notices.tend(config);
    await notices.close(false);
    site.clock.ahead += 5000;
  }
  expect(site.hook.bodies.map(body => body.match(/Reason/g)?.length)).toEqual([2, 12]);
});

test('a refused notice is logged without its address, stops nothing, and goes out later', async () => {
  const site = await open(notify('ntfy'));
  site.hook.status = 429;
  await site.submit('a.md', failing('Bad'));
  await site.submit('b.md', article('Good'));
  await site.run();
  expect((await site.item(2)).stage).toBe('published');
  expect(await site.errors()).toEqual([
    'No notice can be sent to ntfy: It answered 429. It is tried again later.',
  ]);
  site.hook.status = 200;
  await site.run();
  expect(site.hook.bodies).toHaveLength(1);
  site.clock.ahead += 61_000;
  await site.run();
  expect(site.hook.bodies[1]).toBe(site.hook.bodies[0]);
});

test('a notice that gets no answer is given up, and not sent twice', async () => {
  const site = await open(notify('ntfy'));
  site.hook.status = 0;
  const notices = await openNotices(site.project, expect.unreachable, 200);
  await notices.tend(loadConfig(site.root));
  await site.pause('Stuck.');
  await notices.close(true);
  expect(await site.errors()).toEqual([expect.stringMatching(/did not answer in time.*not sent again/)]);
});

test('a missing address is reported when the runner starts, and a pasted one is not repeated', async () => {
  const site = await open('notify: [{ to: slack, env: NO_SUCH }]');
  await site.run();
  expect(await site.errors()).toEqual([expect.stringContaining('NO_SUCH is not set')]);
  site.write({ [paths.pipeline]: 'notify: [{ to: slack, env: "http://127.0.0.1/s3cret" }]' });
  expect(() => loadConfig(site.root)).toThrow(/^(?!.*s3cret).*name a variable/);
});

test('a command gets JSON, and is not run once its script has changed', async () => {
  const site = await open('notify: [{ to: command, run: [sh, tell.sh] }]', {
    files: { 'tell.sh': 'cat >> told' },
  });
  await site.submit('a.md', failing('$(touch x)'));
  await site.run();
  expect(JSON.parse(site.read('told') ?? '').notices).toMatchObject([
    { kind: 'quarantined', item: 1, title: '$(touch x)', findings: [{ item: 'ban' }] },
  ]);
  site.write({ 'tell.sh': 'touch x' });
  await site.run();
  expect(site.read('x')).toBeUndefined();
  expect(await site.errors()).toEqual([expect.stringContaining('tell.sh is not accepted')]);
});

test("any notices fit each service's limit, and leave no markup open", () => {
  const words = fc
    .array(fc.constantFrom('```', '<!here>', '&', '\n', 'あ'.repeat(90), '😀'), {
      maxLength: 40,
      size: 'max',
    })
    .map(parts => parts.join(''));
  const notices = fc.array(
    words.map(
      (text): Notice => ({
        kind: 'held',
        at: 0,
        item: 1,
        title: text,
        text,
        findings: [{ item: 'a', message: text }],
      }),
    ),
  );
  const holds = (notices: Notice[]) => {
    const [toSlack, toDiscord, toNtfy] = [slack, discord, ntfy].map(
      service => service.request(textFor({ project: 'p', notices }, service)).body,
    );
    expect(JSON.parse(toSlack).text).toMatch(/^[^<>]{1,4000}$/);
    expect(JSON.parse(toDiscord).content).toMatch(/^```[^`]{1,1994}```$/);
    expect(Buffer.byteLength(toNtfy)).toBeLessThanOrEqual(4096);
  };
  fc.assert(fc.property(notices, holds), { seed: 1 });
});
