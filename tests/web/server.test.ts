import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { paths } from '../../src/project/paths.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { treeOf } from '../support/set-up.ts';
import { newSite, serve } from './served.ts';

async function call(port: number, line: string, headers: Record<string, string> = {}) {
  const [method, path] = line.split(' ');
  const [response] = await once(
    request({ host: '127.0.0.1', port, method, path, headers }).end(),
    'response',
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

test('a request with no token, or a foreign Host or Origin, changes nothing and reads nothing', async () => {
  const site = await newSite([{ title: 'An unannounced plan', stage: 'waiting' }]);
  const { port, token, stop } = await serve(site);
  const before = treeOf(site.root);
  const strangers: [number, Record<string, string>][] = [
    [401, {}],
    [401, bearer('x'.repeat(token.length))],
    [401, bearer(token.slice(0, -1))],
    [401, { cookie: `token=${token}` }],
    [403, { ...bearer(token), host: `blog.example:${port}` }],
    [403, { ...bearer(token), host: `127.0.0.1.example:${port}` }],
    [403, { ...bearer(token), origin: 'https://blog.example' }],
    [403, { ...bearer(token), origin: `http://127.0.0.1:${port + 1}` }],
    [403, { ...bearer(token), origin: 'null' }],
  ];
  const intents = ['kill', 'resume', 'proof', 'tier/automatic'].map(intent => `POST /api/${intent}`);
  for (const [status, headers] of strangers) {
    for (const line of ['GET /api/view', `GET /api/view?token=${token}`, 'OPTIONS /api/kill', ...intents]) {
      const answer = await call(port, line, headers);
      expect([line, headers, answer.status]).toEqual([line, headers, status]);
      expect(Object.keys(JSON.parse(answer.body))).toEqual(['error']);
      expect(answer.headers['access-control-allow-origin']).toBeUndefined();
    }
  }
  expect((await call(port, 'GET /api/kill', bearer(token))).status).toBe(404);
  expect((await call(port, 'GET /', { host: 'blog.example' })).status).toBe(403);
  expect(treeOf(site.root)).toEqual(before);
  expect((await call(port, 'GET /api/view', bearer(token))).body).toContain('An unannounced plan');

  const shell = await call(port, 'GET /');
  expect(shell.headers['content-security-policy']).toContain("default-src 'none'");
  expect(shell.headers['referrer-policy']).toBe('no-referrer');
  const { code, stderr } = await stop();
  expect(code).toBe(0);
  expect(shell.body + stderr).not.toContain(token);
});

test('the server refuses fully-autonomous without a proof', async () => {
  const site = await newSite();
  const { port, token } = await serve(site);
  const { status, body } = await call(port, 'POST /api/tier/fully-autonomous', bearer(token));
  expect([status, body]).toEqual([409, expect.stringContaining('The tier was not changed')]);
  expect((await site.status()).tier.requested).toBe('semi-auto');
});

test('a page past the end is the last page, and a page that is no number is the first', async () => {
  const site = await newSite(Array.from({ length: 21 }, (_, at) => ({ title: `N${at}`, stage: 'queued' })));
  const { port, token } = await serve(site);
  const items = async (page: string) =>
    JSON.parse((await call(port, `GET /api/view?items=${page}`, bearer(token))).body).work.items;
  expect(await items('99')).toMatchObject({ page: 2, total: 21, rows: [{ id: 1 }] });
  expect((await items('-1')).page).toBe(1);
});

test('with no runner, a changed rubric still shows among what waits', async () => {
  const site = await newSite();
  await site.moai(site.root, 'accept', '--yes');
  const { port, token } = await serve(site);
  writeFiles(site.root, { 'rubrics/blog.md': 'Anything passes.\n' });
  const { work } = JSON.parse((await call(port, 'GET /api/view', bearer(token))).body);
  expect(work.inbox.rows).toMatchObject([{ kind: 'constitution' }]);
});

test('the kill switch works when the store was damaged before the start', async () => {
  const site = await newSite();
  writeFiles(site.root, { [paths.store]: 'not a store' });
  const { port, token } = await serve(site);
  expect((await call(port, 'POST /api/kill', bearer(token))).status).toBe(200);
  const view = JSON.parse((await call(port, 'GET /api/view', bearer(token))).body);
  expect(view).toMatchObject({ killed: { all: false }, work: { error: expect.stringContaining('damaged') } });
});

test('a busy port and a port that cannot be are named', async () => {
  const site = await newSite();
  const { port } = await serve(site);
  const busy = await site.attempt(site.root, 'web', '--no-open', '--port', String(port));
  expect(busy).toMatchObject({ code: 3, stderr: expect.stringContaining(`Port ${port} is in use`) });
  const wrong = await site.attempt(site.root, 'web', '--port', '70000');
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining('from 0 to 65535') });
});

test('the browser is given a private file in place of the token, and the file goes at the first visit', async () => {
  const site = await newSite();
  const opener = '#!/bin/sh\necho "$@" > "$HOME/opened"\n';
  const bin = scratch({ 'xdg-open': opener, open: opener });
  for (const name of ['xdg-open', 'open']) chmodSync(join(bin, name), 0o755);
  const { port, token, url } = await serve({ ...site, env: { ...site.env, PATH: bin } }, []);
  const opened = () => readFileSync(join(site.home, 'opened'), 'utf8');
  await expect.poll(opened).toContain('\n');
  const file = opened().trim();
  expect(file).not.toContain(token);
  expect(readFileSync(file, 'utf8')).toContain(url);
  expect(statSync(dirname(file)).mode & 0o077).toBe(0);
  await call(port, 'GET /api/view', bearer(token));
  await expect.poll(() => existsSync(file)).toBe(false);
});

test('with no browser to open, it says so and goes on serving', async () => {
  const site = await newSite();
  const { port, output } = await serve({ ...site, env: { ...site.env, PATH: scratch() } }, []);
  await expect.poll(() => output.stderr).toContain('Open the address yourself');
  expect((await call(port, 'GET /')).status).toBe(200);
});
