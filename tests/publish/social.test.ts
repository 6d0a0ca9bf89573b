import { describe, expect, test } from 'vitest';
import { agentEnv } from '../../src/claude/agent-env.ts';
import { destinationSchema } from '../../src/project/config/destination.ts';
import type { Project } from '../../src/project/open-project.ts';
import { kindOf } from '../../src/publish/destinations.ts';
import { oauthHeader } from '../../src/publish/social/oauth.ts';
import { loopbackPage } from '../support/loopback.ts';
import { blueskyServer } from '../support/services/bluesky.ts';
import { mastodonServer } from '../support/services/mastodon.ts';
import type { Options } from '../support/services/serve.ts';
import { xServer } from '../support/services/x.ts';

const png = Buffer.from('\x89PNG pixels', 'latin1');
const gif = Buffer.from('GIF89a frames');
const { signal } = new AbortController();
const schema = destinationSchema('/site');
const servers = { mastodon: mastodonServer, bluesky: blueskyServer, x: xServer };
type Server = Awaited<ReturnType<(typeof servers)[keyof typeof servers]>>;

async function open<Each extends Server>(start: (options: Options) => Promise<Each>, extra = {}) {
  const clock = { at: Date.UTC(2026, 0, 5) };
  const now = () => clock.at;
  const server = await start({ now });
  const destination = schema.parse({ ...server.destination, ...extra });
  const env: NodeJS.ProcessEnv = { ...server.env };
  const planOf = (draft: string) => {
    const bundle = {
      name: 'a.md',
      draft: Buffer.from(draft),
      images: [
        { ref: 'a.png', path: 'a.png', bytes: png },
        { ref: 'a.gif', path: 'a.gif', bytes: gif },
      ],
    };
    return kindOf(destination).plan({ project: { env, now } as Project, article: 1, bundle }, destination);
  };
  async function ready(draft = 'R&D <3: see https://example.com/a?b=1&c=2 or example.org') {
    const plan = await planOf(draft);
    const prepared = await plan.prepare?.(signal);
    if (prepared?.is !== 'ready') throw new Error(prepared?.why);
    const intent = { key: crypto.randomUUID(), at: now(), data: JSON.parse(JSON.stringify(prepared.data)) };
    const send = (lastCheck = async () => {}) => plan.send(intent, signal, lastCheck);
    return { plan, send, lookUp: () => plan.lookUp(intent, signal) };
  }
  return { server, clock, env, planOf, ready };
}

describe.each(Object.entries<(options: Options) => Promise<Server>>(servers))('%s', (_, start) => {
  test('gets the text that the plan shows, and the image with its alt text', async () => {
    const { server, ready } = await open(start);
    const { plan, send, lookUp } = await ready(
      '---\ntitle: T\n---\n**New**: [notes](https://example.com/a) #moai\n\n![A 猫](a.png)\n',
    );
    const sent = await send();
    expect(sent.is).toBe('sent');
    expect(plan).toMatchObject({ text: 'New: notes (https://example.com/a) #moai', revision: 'skipped' });
    expect(server.posts).toMatchObject([{ text: plan.text, images: [{ alt: 'A 猫', bytes: png }] }]);
    expect(await lookUp()).toEqual(sent);
  });

  test.each(['dropped-reply', 'error-after-storing', 'hang-after-storing'] as const)(
    'finds the post after %s',
    async fault => {
      const { server, ready } = await open(
        start,
        fault === 'hang-after-storing' ? { timeoutSeconds: 1 } : {},
      );
      const { send, lookUp } = await ready();
      server.fail(fault);
      expect((await send()).is).toBe('unknown');
      expect((await lookUp()).is).toBe('sent');
      await send();
      expect(server.posts).toHaveLength(1);
    },
  );

  test('finds nothing after a 500 that stored nothing, and cannot tell when the look-up fails', async () => {
    const { server, clock, ready } = await open(start);
    await (await ready()).send();
    clock.at += 7_200_000;
    const { send, lookUp } = await ready();
    server.fail(500);
    expect(await send()).toMatchObject({ is: 'unknown', why: expect.stringContaining('500') });
    clock.at += 600_000;
    server.fail(401, server.lookingUp);
    expect((await lookUp()).is).toBe('unknown');
    expect((await lookUp()).is).toBe('absent');
    expect((await send()).is).toBe('sent');
  });

  test('waits until the time that a 429 names', async () => {
    const { server, clock, ready } = await open(start);
    server.fail(429);
    expect(await (await ready()).send()).toMatchObject({ is: 'later', at: clock.at + 60_000 });
  });

  test('names the variable after a 401, and repeats no credential that the server echoes', async () => {
    const { server, ready } = await open(start);
    server.fail(401);
    const outcome = await (await ready()).send();
    expect(outcome).toMatchObject({
      is: 'refused',
      why: expect.stringContaining(Object.keys(server.env).join(', ')),
    });
    expect(JSON.stringify(outcome)).toContain('[hidden]');
    expect(JSON.stringify(outcome)).not.toMatch(/loopback|session-/);
  });

  test('refuses a credential that is missing or garbled, before any request', async () => {
    const { server, env, ready } = await open(start);
    const [name = ''] = Object.keys(env);
    env[name] = 'two\nlines';
    await expect(ready()).rejects.toThrow(`${name} holds a space`);
    delete env[name];
    await expect(ready()).rejects.toThrow(`${name} is not set`);
    expect(server.requests).toEqual([]);
  });

  test('reports a text that the service rejects as refused', async () => {
    const { server, ready } = await open(start);
    expect((await (await ready('long '.repeat(120))).send()).is).toBe('refused');
    expect(server.posts).toEqual([]);
  });

  test('follows no redirect', async () => {
    const { server, ready } = await open(start);
    const elsewhere = await loopbackPage();
    server.fail({ status: 307, json: {}, headers: { location: `http://${elsewhere.host}/` } });
    expect(await (await ready()).send()).toMatchObject({
      is: 'refused',
      why: expect.stringContaining('redirect'),
    });
    expect(elsewhere.visits()).toBe(0);
  });

  test('takes a success that is not the API for no answer', async () => {
    const { server, ready } = await open(start);
    server.fail({ status: 200, json: 'Welcome to the hotel' });
    expect((await (await ready()).send()).is).toBe('unknown');
  });

  test('tries later when the server is down', async () => {
    const { server, planOf } = await open(start);
    server.close();
    const plan = await planOf('![A cat](a.png)');
    expect(await plan.prepare?.(signal)).toMatchObject({
      is: 'later',
      why: expect.stringContaining('ECONNREFUSED'),
    });
  });

  test('posts nothing once the last check fails', async () => {
    const { server, ready } = await open(start);
    await expect((await ready()).send(() => Promise.reject(new Error('Killed')))).rejects.toThrow('Killed');
    expect(server.posts).toEqual([]);
  });

  test('gives a second account its own variables, and agents get none of them', async () => {
    const { destination } = await start({});
    const names = [undefined, 'Work'].flatMap(account => {
      const options = schema.parse({ ...destination, account });
      return kindOf(options).requires(options);
    });
    expect(new Set(names).size).toBe(names.length);
    expect(agentEnv(Object.fromEntries(names.map(name => [name, 'value'])), {})).toEqual({});
  });
});

test('Bluesky is told where links and tags are, in bytes', async () => {
  const { server, ready } = await open(blueskyServer);
  await (await ready('新しい記事 https://example.com/a')).send();
  await (await ready('🎉 #日本語、#1 C# (https://example.com/a_(b)#c). https://example.com/aを見て')).send();
  expect(server.posts[0]?.facets).toEqual([
    {
      index: { byteStart: 16, byteEnd: 37 },
      features: [{ $type: 'app.bsky.richtext.facet#link', uri: 'https://example.com/a' }],
    },
  ]);
  const marked = server.posts[1]?.facets.flatMap(({ features }) =>
    features.map(({ uri, tag }) => uri ?? tag),
  );
  expect(marked).toEqual(['日本語', 'https://example.com/a_(b)#c', 'https://example.com/a']);
});

test('Bluesky logs in once, and again when the session has expired', async () => {
  const { server, clock, ready } = await open(blueskyServer);
  for (const text of ['One', 'Two']) await (await ready(text)).send();
  expect(server.logins).toHaveLength(1);
  clock.at += 3 * 3_600_000;
  expect((await (await ready('Three')).send()).is).toBe('sent');
  expect(server.logins).toHaveLength(2);
});

test('Mastodon is asked again about an image while it answers 206 with no body', async () => {
  const { server, ready } = await open(mastodonServer);
  server.fail({ status: 206, json: undefined }, 'GET /api/v1/media/1');
  expect((await (await ready('![A cat](a.png)')).send()).is).toBe('sent');
});

test('X gets a GIF in steps, and posts it once it is processed', async () => {
  const { server, ready } = await open(xServer);
  expect((await (await ready('Look ![A wave](a.gif)')).send()).is).toBe('sent');
  expect(server.posts).toMatchObject([{ images: [{ alt: 'A wave', bytes: gif }] }]);
  server.fail(
    { status: 200, json: { data: { processing_info: { state: 'failed' } } } },
    'GET /2/media/upload',
  );
  await expect(ready('Again ![A wave](a.gif)')).rejects.toThrow('X could not process a.gif');
});

test('a post keeps its place while the X account has no credit', async () => {
  const { server, clock, ready } = await open(xServer);
  server.fail({ status: 402, json: { detail: 'credits depleted' } });
  expect(await (await ready()).send()).toEqual({
    is: 'refused',
    why: 'X answered 402 (credits depleted). Add credit to the account.',
    at: clock.at + 1_800_000,
  });
});

test('X cannot tell on a plan that may not read, nor right after the send', async () => {
  for (const canRead of [false, true]) {
    const { server, ready } = await open(options => xServer({ ...options, canRead }));
    const { send, lookUp } = await ready();
    server.fail(canRead ? 500 : 'dropped-reply');
    await send();
    expect((await lookUp()).is).toBe('unknown');
  }
});

test('X refusing an older post as a duplicate is a refusal', async () => {
  const { clock, ready } = await open(xServer);
  await (await ready()).send();
  clock.at += 1_800_000;
  expect(await (await ready()).send()).toMatchObject({
    is: 'refused',
    why: expect.stringContaining('duplicate'),
  });
});

test('a request is signed as in the worked example of OAuth 1.0', () => {
  const keys = {
    API_KEY: 'dpf43f3p2l4k3l03',
    API_SECRET: 'kd94hf93k423kf44',
    ACCESS_TOKEN: 'nnch734d00sl2jdk',
    ACCESS_TOKEN_SECRET: 'pfkkdhi9sl3r4s00',
  };
  const url = new URL('http://photos.example.net/photos?file=vacation.jpg&size=original');
  expect(oauthHeader('GET', url, keys, 'kllo9940pd9333jh', 1_191_242_096_000)).toContain(
    'oauth_signature="tR3%2BTy81lMeYAr%2FFid0kMTYa%2FWM%3D"',
  );
});

test('a server is named by https, or by http on this machine', () => {
  const urlOf = (url: string) => Object(schema.safeParse({ to: 'mastodon', url }).data).url;
  expect(['Mastodon.Example', 'https://mastodon.example/'].map(urlOf)).toEqual(
    Array(2).fill('https://mastodon.example'),
  );
  expect(urlOf('http://localhost:3000')).toBe('http://localhost:3000');
  const bad = [
    'http://mastodon.example',
    'http://127.0.0.1.example',
    'https://me:pw@mastodon.example',
    'https://mastodon.example/@me',
    '',
  ];
  expect(bad.filter(urlOf)).toEqual([]);
});
