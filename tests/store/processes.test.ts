import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openFileStore } from '../../src/store/file-store.ts';
import { scratch } from '../support/scratch.ts';

function setUp() {
  const root = scratch();
  const [program, path] = [join(root, 'writer.mjs'), join(root, 'state', 'moai.db')];
  symlinkSync(join(import.meta.dirname, '../../node_modules'), join(root, 'node_modules'));
  const entryPoints = [join(import.meta.dirname, 'writer.ts')];
  buildSync({
    entryPoints,
    outfile: program,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });

  function write(name: string, times: number, padding = 0) {
    const child = spawn(process.execPath, [program, path, name, String(times), String(padding)], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    let output = '';
    child.stdout.on('data', chunk => {
      output += chunk;
    });
    const ended = once(child, 'close').then(([code]) => ({
      code,
      last: Number(output.trim().split('\n').at(-1)),
    }));
    return { child, ended };
  }

  function open() {
    const store = openFileStore(path);
    onTestFinished(() => store.close());
    return store;
  }
  return { path, write, open };
}

test('eight processes that create one store and write at once lose nothing', async () => {
  const { path, write, open } = setUp();
  const results = await Promise.all([...'abcdefgh'].map(name => write(name, 50).ended));
  expect(results.map(({ code }) => code)).toEqual(Array(8).fill(0));
  const store = open();
  expect(await store.count({ prefix: 'by/' })).toBe(400);
  const counts = (await store.events({ limit: 500 })).map(({ text }) => Number(text));
  expect(counts).toEqual(Array.from({ length: 400 }, (_, place) => place + 1));
  expect(readdirSync(dirname(path))).toEqual(['moai.db', 'moai.db-journal']);
});

test('kill -9 in the middle of writing loses no commit and leaves no half of one', async () => {
  const { write, open } = setUp();
  const padding = 3_000_000;
  for (let round = 0; round < 12; round++) {
    const { child, ended } = write('a', Infinity, padding);
    await once(child.stdout, 'data');
    // A different moment of the next commit each time.
    setTimeout(() => child.kill('SIGKILL'), round * 2);
    const { last } = await ended;
    const store = open();
    const count = (await store.get<number>('counter'))?.value ?? 0;
    expect([last, last + 1]).toContain(count);
    expect((await store.get<Buffer>('blob'))?.value.equals(Buffer.alloc(padding, count))).toBe(true);
    expect(await store.events({ limit: 1, reverse: true })).toMatchObject([
      { seq: count, text: String(count) },
    ]);
  }
});

test("a watcher hears of another process's commit without the poll", async () => {
  const { write, open } = setUp();
  const listener = vi.fn();
  vi.useFakeTimers({ toFake: ['setInterval'] });
  open().watch(listener);
  vi.useRealTimers();
  await write('a', 1).ended;
  await expect.poll(() => listener.mock.calls.length).toBe(1);
});
