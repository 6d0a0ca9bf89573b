import { readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { copyStore } from '../../src/operator/copy-store.ts';
import { shelves } from '../../src/store/keys.ts';
import { asOtherEnd, nameOf, openPlace, type Place } from '../../src/store/place.ts';
import { unlessSealed } from '../../src/store/seal.ts';
import type { Store } from '../../src/store/store.ts';
import { scratch } from '../support/scratch.ts';
import { sharedPostgres } from '../support/shared-postgres.ts';

const event = { at: 1, kind: 'submitted', actor: 'ann', text: 'a\0b' } as const;
const runner = () => ({
  [`${shelves.runners}a`]: { host: hostname(), pid: process.pid, beatAt: Date.now() },
});
const newFile = () => ({ path: join(scratch(), 'moai.db') });

function raw(place: Place) {
  const store = openPlace(place);
  onTestFinished(() => store.close());
  return store;
}

const opened = (place: Place) => unlessSealed(raw(place), nameOf(place));

async function filledFile() {
  const place = newFile();
  const rows = Array.from({ length: 1500 }, (_, id) => [`row/${id}`, { id, search: `行 ${id}` }]);
  const writes = { ...Object.fromEntries(rows), 'blob/a': Buffer.from([0, 255]), none: null };
  await opened(place).commit({
    writes,
    events: Array.from({ length: 2100 }, (_, item) => ({ ...event, item })),
  });
  return place;
}

const allOf = async (store: Store) => ({
  records: (await store.list({ prefix: '', limit: 1e6 })).map(({ key, value }) => [key, value]),
  events: await store.events({ limit: 1e6 }),
});

test('a backup holds the store as it was, even beside a runner, and the source stays in use', async () => {
  const [from, to] = [await filledFile(), newFile()];
  await opened(from).commit({ writes: runner() });
  const before = await allOf(opened(from));
  const onProgress = (stage: string) => stage === 'Verifying' && opened(from).commit({ events: [event] });
  expect(await copyStore(from, to, { onProgress })).toMatchObject({
    moved: false,
    records: 1503,
    events: 2100,
  });
  expect(await allOf(opened(to))).toEqual(before);
  expect(await opened(from).events({ after: 2100, limit: 1 })).toHaveLength(1);
  await expect(copyStore(from, to)).rejects.toThrow('is not empty');
});

test('a backup that is stopped leaves no file, and a missing source is not made', async () => {
  const [from, folder, stop] = [await filledFile(), scratch(), new AbortController()];
  const to = { path: join(folder, 'backup.db') };
  await expect(copyStore(from, to, { signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow(
    'stopped',
  );
  await expect(copyStore(to, from)).rejects.toThrow('There is no store at');
  expect(readdirSync(folder)).toEqual([]);
});

describe('a move', () => {
  const postgres = sharedPostgres();
  const newDatabase = async () => ({ url: await postgres().newDatabase() });

  test('to PostgreSQL and back keeps everything, and each store that is left refuses and says where', async () => {
    const [first, database, last] = [await filledFile(), await newDatabase(), newFile()];
    const early = opened(first);
    const before = await allOf(early);
    await copyStore(first, database);
    expect(await allOf(opened(database))).toEqual(before);
    expect(await opened(database).count({ prefix: 'row/' })).toBe(1500);
    await expect(early.commit({ events: [event] })).rejects.toThrow(
      'moved to the PostgreSQL database "project1"',
    );
    await expect(copyStore(first, await newDatabase())).rejects.toThrow('was left');
    await expect(copyStore(database, first)).rejects.toThrow('is not empty');

    await copyStore(database, last);
    expect(await allOf(opened(last))).toEqual(before);
    await expect(opened(database).get('none')).rejects.toThrow(`moved to ${last.path}`);
  });

  test('is refused while a runner is alive', async () => {
    const from = await filledFile();
    await opened(from).commit({ writes: runner() });
    await expect(copyStore(from, await newDatabase())).rejects.toThrow(`process ${process.pid}`);
    expect(await opened(from).commit({ events: [event] })).toBeDefined();
  });

  test('lets no write in, never looks complete when stopped, and is finished by the same command', async () => {
    const [from, to, stop] = [await filledFile(), await newDatabase(), new AbortController()];
    let write: Promise<unknown> | undefined;
    function onProgress(stage: string) {
      write ??= opened(from)
        .commit({ events: [event] })
        .catch(String);
      if (stage === 'Verifying') stop.abort();
    }
    await expect(copyStore(from, to, { signal: stop.signal, onProgress })).rejects.toThrow('stopped');
    expect(await write).toContain('is being copied');
    await expect(opened(to).count({ prefix: 'row/' })).rejects.toThrow('an unfinished copy');

    await opened(from).commit({ writes: { 'row/1': undefined }, events: [event] });
    const before = await allOf(opened(from));
    await copyStore(from, to);
    expect(await allOf(opened(to))).toEqual(before);
  });

  test.each(['leaving', 'left'])(
    'that was killed with its source %s is finished by the same command',
    async state => {
      const [from, to] = [await filledFile(), await newDatabase()];
      await raw(from).commit({ writes: { seal: { state, other: asOtherEnd(to) } } });
      await raw(to).commit({ writes: { seal: { state: 'unfinished', other: asOtherEnd(from) } } });
      await copyStore(from, to);
      expect(await opened(to).count({ prefix: 'row/' })).toBe(1500);
    },
  );

  test('whose copy differs is not used, and the source stays in use', async () => {
    const [from, to] = [await filledFile(), await newDatabase()];
    const seal = { state: 'unfinished', other: asOtherEnd(from) };
    await raw(to).commit({ writes: { seal }, events: [{ ...event, text: 'other' }] });
    await expect(copyStore(from, to)).rejects.toThrow('differs');
    await expect(opened(to).get('none')).rejects.toThrow('an unfinished copy');
    expect(await opened(from).commit({ events: [event] })).toBeDefined();
  });
});
