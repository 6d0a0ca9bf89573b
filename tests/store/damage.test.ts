import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'libsql';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../src/store/file/connection.ts';
import { createFileStore, openFileStore } from '../../src/store/file-store.ts';
import { scratch } from '../support/scratch.ts';

async function filled() {
  const path = join(scratch(), 'moai.db');
  const store = openFileStore(path);
  onTestFinished(() => store.close());
  await store.commit({ writes: { a: 1, b: Buffer.alloc(50_000, 1) } });
  return { path, store };
}

function tamper(path: string, statement: string) {
  const database = new Database(path);
  database.exec(statement);
  database.close();
}

const refusal = (path: string, words: string) => ({
  exitCode: 3,
  message: expect.stringMatching(new RegExp(`${path} .*${words}`)),
});

test.each<[string, (path: string) => void, string]>([
  ['empty', path => truncateSync(path, 0), 'damaged.*backup'],
  ['one byte long', path => truncateSync(path, 1), 'damaged.*backup'],
  ['garbage', path => writeFileSync(path, 'garbage '.repeat(1024)), 'damaged.*backup'],
  ['cut at a page', path => truncateSync(path, 8192), 'damaged.*backup'],
  ['one byte short', path => truncateSync(path, statSync(path).size - 1), 'damaged.*backup'],
  ["another program's", path => tamper(path, 'PRAGMA application_id = 0'), 'not a moai store'],
  ['of a newer format', path => tamper(path, 'PRAGMA user_version = 99'), 'format 99.*Update moai'],
])('a file that is %s is refused and left as it is', async (_, spoil, words) => {
  const { path } = await filled();
  spoil(path);
  const bytes = readFileSync(path);
  createFileStore(path);
  expect(() => openFileStore(path)).toThrow(expect.objectContaining(refusal(path, words)));
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

test('damaged pages fail every kind of read, and never read as absent', async () => {
  const { path } = await filled();
  writeFileSync(path, readFileSync(path).fill(7, 4096));
  const store = openFileStore(path);
  const page = { prefix: '', limit: 9 };
  for (const read of [
    store.get('a'),
    store.getMany(['a']),
    store.list(page),
    store.count(page),
    store.events(page),
  ]) {
    await expect(read).rejects.toMatchObject(refusal(path, 'damaged'));
  }
});

test('a record that is not JSON is an error', async () => {
  const { path, store } = await filled();
  tamper(path, "UPDATE records SET value = '{' WHERE key = 'a'");
  await expect(store.getMany(['b', 'a'])).rejects.toMatchObject(refusal(path, 'damaged'));
});

test('a store emptied while it is open wakes its watcher, and is an error', async () => {
  const { path, store } = await filled();
  const listener = vi.fn();
  store.watch(listener);
  truncateSync(path, 0);
  await expect.poll(() => listener.mock.calls.length).toBe(1);
  await expect(store.get('a')).rejects.toMatchObject(refusal(path, 'damaged'));
});

test('a store deleted while it is open takes no more commits', async () => {
  const { path, store } = await filled();
  rmSync(path);
  await expect(store.commit({ writes: { a: 2 } })).rejects.toMatchObject(refusal(path, 'deleted'));
  await expect(store.get('a')).rejects.toMatchObject(refusal(path, 'deleted'));
});

test('reading writes nothing', async () => {
  const { path } = await filled();
  const files = () =>
    readdirSync(dirname(path)).map(name => [name, statSync(join(dirname(path), name)).mtimeMs]);
  const before = files();
  const store = openFileStore(path);
  expect(await store.count({ prefix: '' })).toBe(2);
  await store.close();
  expect(files()).toEqual(before);
});

test.each([
  ['a full disk', 'max_page_count = 1', 'disk is full'],
  ['a read-only file', 'query_only = 1', 'read-only'],
])('%s is explained, and the next write works', async (_, pragma, words) => {
  const { path } = await filled();
  const connection = connect(path);
  onTestFinished(connection.close);
  const grow = () =>
    connection.use(sql => sql.transaction(() => sql.run('UPDATE records SET value = zeroblob(99999)')));
  connection.use(sql => sql.rows(`PRAGMA ${pragma}`));
  expect(grow).toThrow(expect.objectContaining(refusal(path, words)));
  expect(grow).not.toThrow();
});

test('a lock held too long is explained, and leaves no lock behind', async () => {
  const { path, store } = await filled();
  const connection = connect(path);
  onTestFinished(connection.close);
  const read = () => connection.use(sql => sql.rows('SELECT last FROM commits'));
  read();
  connection.use(sql => sql.rows('PRAGMA busy_timeout = 1'));
  const holder = new Database(path);
  holder.exec('BEGIN EXCLUSIVE');
  expect(read).toThrow(expect.objectContaining(refusal(path, 'locked by another process')));
  holder.exec('ROLLBACK');
  expect(read()).toEqual([{ last: 1 }]);
  expect(await store.commit({ writes: { a: 2 } })).toBe(2);
});
