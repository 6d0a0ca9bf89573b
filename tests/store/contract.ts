import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { LogEntry } from '../../src/pipeline/log-entry.ts';
import type { EventPage, Page, Store } from '../../src/store/store.ts';

/** Makes an empty store, and returns the way to open it, as often as a test likes. */
export type StoreFactory = () => () => Store | Promise<Store>;

const event = (fields: Partial<LogEntry> = {}): LogEntry => ({
  at: 1,
  kind: 'submitted',
  actor: 'runner',
  text: '',
  ...fields,
});

const keysOf = async (store: Store, page: Partial<Page>) =>
  (await store.list({ prefix: '', limit: 100, ...page })).map(({ key }) => key);

const seqsOf = async (store: Store, page: Partial<EventPage>) =>
  (await store.events({ limit: 100, ...page })).map(({ seq }) => seq);

/** What every store must do, whatever keeps it. */
export function storeContract(factory: StoreFactory) {
  async function opened(open = factory()) {
    const store = await open();
    onTestFinished(() => store.close());
    return store;
  }

  test('a new store is empty', async () => {
    const store = await opened();
    expect(await store.get('a')).toBeUndefined();
    expect(await store.getMany([])).toEqual([]);
    expect(await store.count({ prefix: '' })).toBe(0);
    expect(await seqsOf(store, {})).toEqual([]);
  });

  test('a commit is still there after the store is closed and opened', async () => {
    const open = factory();
    const first = await open();
    const version = await first.commit({ writes: { a: { n: 1 } }, events: [event({ item: 3 })] });
    await first.close();
    await expect(first.get('a')).rejects.toThrow();
    const second = await opened(open);
    expect(await second.get('a')).toEqual({ key: 'a', value: { n: 1 }, version });
    expect(await second.events({ limit: 5 })).toEqual([{ ...event({ item: 3 }), seq: 1 }]);
  });

  test('awkward values come back exactly', async () => {
    const store = await opened();
    const texts = ['', ':', '::a', ':base64:AAAA', 'a\0b', '\ud800', '\ufeff日本語🫶🏽\r\n', '12'];
    const buffers = [Buffer.alloc(0), Buffer.from([0, 255, 0]), Buffer.alloc(70_000, 'abc').subarray(5)];
    const values = [
      ...texts,
      ...buffers,
      { texts },
      {},
      [],
      null,
      true,
      false,
      0,
      1.5,
      { value: 1, expires: 1 },
    ];
    const writes = Object.fromEntries(values.map((value, place) => [`k${1000 + place}`, value]));
    await store.commit({ writes });
    expect((await store.getMany(Object.keys(writes))).map(entry => entry?.value)).toStrictEqual(values);
    expect((await store.list({ prefix: 'k', limit: 100 })).map(entry => entry.value)).toStrictEqual(values);
  });

  test('keys that look alike stay apart', async () => {
    const store = await opened();
    const keys = ['1', '1.0', 'A', 'a', 'a\0b', 'a"\\', 'a%', 'keyv:a', '鍵', '🔑'];
    await store.commit({ writes: Object.fromEntries(keys.map(key => [key, key])) });
    for (const key of keys) expect(await store.get(key)).toMatchObject({ key, value: key });
    expect(await keysOf(store, {})).toEqual(keys);
    expect(await keysOf(store, { prefix: 'a%' })).toEqual(['a%']);
  });

  test('getMany answers in the order asked, with gaps for what is absent', async () => {
    const store = await opened();
    await store.commit({ writes: { a: 1, b: 2 } });
    const entries = await store.getMany(['b', 'none', 'a', 'b']);
    expect(entries.map(entry => entry?.value)).toEqual([2, undefined, 1, 2]);
  });

  test('a commit whose expected version has moved writes nothing', async () => {
    const store = await opened();
    const version = (await store.commit({ expect: { a: 0 }, writes: { a: 1 } })) ?? 0;
    for (const stale of [{ a: 0 }, { a: version + 1 }, { a: version, absent: version }]) {
      expect(await store.commit({ expect: stale, writes: { b: 1 }, events: [event()] })).toBeUndefined();
    }
    expect(await keysOf(store, {})).toEqual(['a']);
    expect(await seqsOf(store, {})).toEqual([]);
    expect(await store.commit({ expect: { a: version }, writes: { a: 2 } })).toBeGreaterThan(version);
  });

  test('a key that is deleted and written again never has its old version', async () => {
    const store = await opened();
    const version = (await store.commit({ writes: { a: 1 } })) ?? 0;
    await store.commit({ writes: { a: undefined } });
    expect(await store.get('a')).toBeUndefined();
    await store.commit({ expect: { a: 0 }, writes: { a: 1 } });
    expect(await store.commit({ expect: { a: version }, writes: { a: 2 } })).toBeUndefined();
  });

  test('a commit that fails halfway leaves nothing, and blocks nobody', async () => {
    const open = factory();
    const [store, other] = [await opened(open), await opened(open)];
    await expect(store.commit({ writes: { a: 1, b: 1n } })).rejects.toThrow();
    await other.commit({ writes: { c: 1 } });
    expect(await keysOf(store, {})).toEqual(['c']);
  });

  test('any page is the same as a slice of the sorted keys', async () => {
    const store = await opened();
    const key = fc.string({ unit: fc.constantFrom('a', 'b', '/', '_', 'あ'), maxLength: 3 });
    const keys = [...new Set(fc.sample(key, { seed: 1, numRuns: 200 }))].sort();
    await store.commit({ writes: Object.fromEntries(keys.map(name => [name, 1])) });
    const pages = fc.record({
      prefix: key,
      after: fc.option(key, { nil: undefined, freq: 3 }),
      reverse: fc.boolean(),
      limit: fc.nat(20),
      offset: fc.nat(2),
    });
    const property = fc.asyncProperty(pages, async page => {
      const { prefix, after, reverse, limit, offset } = page;
      const all = keys.filter(name => name.startsWith(prefix));
      const past = all.filter(name => after === undefined || (reverse ? name < after : name > after));
      expect(await keysOf(store, page)).toEqual(
        (reverse ? past.reverse() : past).slice(offset, offset + limit),
      );
      expect(await store.count({ prefix })).toBe(all.length);
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test('a list keeps its count and its pages as records come, change and go', async () => {
    const store = await opened();
    const lists = ['row/', 'stage/', 'stage/held/', 'stage/queued/'];
    const key = fc.tuple(fc.constantFrom(...lists), fc.nat(9)).map(parts => parts.join(''));
    const page = fc.record({ reverse: fc.boolean(), limit: fc.nat(5), offset: fc.nat(10) });
    const kept = new Set<string>();
    const changes = fc.dictionary(key, fc.constantFrom(1, 2, undefined), { maxKeys: 6 });
    const property = fc.asyncProperty(changes, page, async (writes, { reverse, limit, offset }) => {
      await store.commit({ writes });
      for (const [name, value] of Object.entries(writes)) kept[value ? 'add' : 'delete'](name);
      for (const prefix of lists) {
        const all = [...kept].filter(name => name.startsWith(prefix)).sort();
        expect(await store.count({ prefix })).toBe(all.length);
        expect(await keysOf(store, { prefix, reverse, limit, offset })).toEqual(
          (reverse ? all.reverse() : all).slice(offset, offset + limit),
        );
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('containing looks only at the search field, and needs every text', async () => {
    const store = await opened();
    await store.commit({
      writes: {
        a: { search: 'fast 100% ビルド' },
        b: { search: 'fast\0cache' },
        c: { title: 'fast' },
        d: 'fast',
      },
    });
    expect(await keysOf(store, { containing: ['fast'] })).toEqual(['a', 'b']);
    expect(await keysOf(store, { containing: ['ビルド', 'fast'] })).toEqual(['a']);
    expect(await keysOf(store, { containing: ['%'] })).toEqual(['a']);
    expect(await keysOf(store, { containing: ['cache'] })).toEqual(['b']);
    expect(await store.count({ prefix: '', containing: [] })).toBe(4);
    await store.commit({ writes: { a: { search: 'slow' } } });
    expect(await store.count({ prefix: '', containing: ['fast'] })).toBe(1);
  });

  test('events are paged, and filtered by item, kind and folded text', async () => {
    const store = await opened();
    await store.commit({
      events: [
        event({ item: 41, text: 'Ｆａｓｔ  builds' }),
        event({ item: 41, kind: 'failed', actor: 'Critic' }),
        event({ item: 7, kind: 'failed', text: 'a\0b' }),
        event({ kind: 'paused' }),
      ],
    });
    expect(await seqsOf(store, { reverse: true, limit: 2 })).toEqual([4, 3]);
    expect(await seqsOf(store, { after: 1, before: 4 })).toEqual([2, 3]);
    expect(await seqsOf(store, { item: 41 })).toEqual([1, 2]);
    expect(await seqsOf(store, { kinds: ['paused', 'failed'] })).toEqual([2, 3, 4]);
    expect(await seqsOf(store, { kinds: [] })).toEqual([]);
    expect(await seqsOf(store, { item: 41, kinds: ['failed'] })).toEqual([2]);
    expect(await seqsOf(store, { containing: ['FAST builds'] })).toEqual([1]);
    expect(await seqsOf(store, { containing: ['critic', '41', 'failed'] })).toEqual([2]);
    expect(await store.events({ item: 7, limit: 1 })).toMatchObject([{ text: 'a\0b' }]);
  });

  test('a watcher hears of its own commits and of others, until it stops', async () => {
    const open = factory();
    const [store, other] = [await opened(open), await opened(open)];
    const [stopped, listening] = [vi.fn(), vi.fn()];
    const stop = store.watch(stopped);
    store.watch(listening);
    await store.commit({ writes: { a: 1 } });
    await expect.poll(() => [stopped.mock.calls.length, listening.mock.calls.length]).toEqual([1, 1]);
    stop();
    await other.commit({ events: [event()] });
    await expect.poll(() => listening.mock.calls.length).toBe(2);
    expect(stopped).toHaveBeenCalledTimes(1);
  });
}
