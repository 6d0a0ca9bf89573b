import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openPostgresStore } from '../../src/store/postgres-store.ts';
import { isUnreachable } from '../../src/store/unreachable.ts';
import { runSql } from '../support/postgres.ts';
import { sharedPostgres } from '../support/shared-postgres.ts';

const postgres = sharedPostgres();
const event = { at: 1, kind: 'submitted', actor: 'runner', text: '' } as const;

function opened(url: string) {
  const store = openPostgresStore(url);
  onTestFinished(() => store.close());
  return store;
}

const faultOf = (url: string) =>
  opened(url)
    .get('a')
    .then(
      () => new Error('It was read.'),
      (error: Error) => error,
    );

/** A way to the server that hangs up in place of one reply, when it is told to. */
async function lossyLine(url: string) {
  const line = { url: '', losesNext: false };
  const address = new URL(url);
  const port = Number(address.port);
  const relay = createServer(client => {
    const server = connect(port, '127.0.0.1');
    client.on('error', () => server.destroy()).pipe(server);
    server.on('error', () => client.destroy()).on('end', () => client.end());
    server.on('data', reply => {
      if (!line.losesNext) return void client.write(reply);
      line.losesNext = false;
      client.destroy();
      server.destroy();
    });
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void relay.close());
  address.port = String((relay.address() as AddressInfo).port);
  return Object.assign(line, { url: address.href });
}

test('a commit whose reply is lost is reported as stored, and is stored once', async () => {
  const line = await lossyLine(await postgres().newDatabase());
  const store = opened(line.url);
  await store.get('a');
  line.losesNext = true;
  expect(await store.commit({ expect: { a: 0 }, writes: { a: 1 }, events: [event] })).toBe(1);
  line.losesNext = true;
  expect(await store.commit({ events: [event] })).toBe(2);
  line.losesNext = true;
  expect(await store.commit({ expect: { a: 0 }, events: [event] })).toBeUndefined();
  expect(line.losesNext).toBe(false);
  expect(await store.events({ limit: 9 })).toHaveLength(2);
});

test('stores that start together share one schema, and a reader skips none of their events', async () => {
  const url = await postgres().newDatabase();
  const writing = Promise.all(
    Array.from({ length: 4 }, () => opened(url)).flatMap(store =>
      Array.from({ length: 50 }, () => store.commit({ events: [event] })),
    ),
  );
  const reader = opened(url);
  const seen: number[] = [];
  while (seen.length < 200 && seen.length === (seen.at(-1) ?? 0)) {
    seen.push(...(await reader.events({ after: seen.at(-1), limit: 200 })).map(({ seq }) => seq));
  }
  expect(seen).toEqual(Array.from({ length: 200 }, (_, place) => place + 1));
  expect(new Set(await writing).size).toBe(200);
});

test('a server that is down is unreachable, and once it is back the same store reads and hears again', async () => {
  const url = await postgres().newDatabase();
  const store = opened(url);
  const heard = vi.fn();
  store.watch(() => store.get('a').then(entry => heard(entry?.value), heard));
  await store.commit({ writes: { a: 1 } });
  await expect.poll(() => heard.mock.lastCall).toEqual([1]);
  await postgres().restart(async () => {
    await expect(store.get('a')).rejects.toSatisfy(isUnreachable);
    await expect(store.commit({ writes: { b: 1 } })).rejects.toSatisfy(isUnreachable);
  });
  await opened(url).commit({ writes: { a: 2 } });
  await expect.poll(() => heard.mock.lastCall, { timeout: 10_000 }).toEqual([2]);
  expect(await store.get('b')).toBeUndefined();
});

test('a refused login, a missing database and a newer schema are named without the password', async () => {
  const url = await postgres().newDatabase();
  const { password } = new URL(url);
  await opened(url).get('a');
  await runSql(url, 'UPDATE moai.commits SET format = 2');
  const cases = [
    [url.replace(password, `${password}x`), 'refused the login'],
    [`${url.replace(`:${password}`, '')}?password=${password}x`, 'refused the login'],
    [`${url}x`, 'does not exist'],
    [url, 'has format 2, and this moai reads format 1. Update moai.'],
  ] as const;
  for (const [wrong, says] of cases) {
    const fault = await faultOf(wrong);
    expect(fault.message).toContain(says);
    expect(fault.message).not.toContain(password);
    expect(isUnreachable(fault)).toBe(false);
  }
});

test.each([
  'DROP TABLE moai.commits',
  'DROP TABLE moai.records',
  'DELETE FROM moai.records',
  'DELETE FROM moai.events',
  "UPDATE moai.records SET value = '{'",
])('after %s the store is damaged, not empty', async statement => {
  const url = await postgres().newDatabase();
  await opened(url).commit({ writes: { 'row/1': 1 }, events: [event] });
  await opened(url).verify();
  await runSql(url, statement);
  await expect(opened(url).verify()).rejects.toThrow('is damaged');
});
