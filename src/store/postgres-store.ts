import type { Store } from './store.ts';

/** The store in this database, which is set up if it has none. Nothing is loaded or connected before the first call. */
export function openPostgresStore(url: string): Store {
  let loading: Promise<Store> | undefined;
  function loaded() {
    loading ??= import('./postgres/connect-store.ts').then(({ connectStore }) => connectStore(url));
    return loading;
  }
  return {
    url,
    get: async key => (await loaded()).get(key),
    getMany: async keys => (await loaded()).getMany(keys),
    list: async page => (await loaded()).list(page),
    count: async range => (await loaded()).count(range),
    commit: async commit => (await loaded()).commit(commit),
    events: async page => (await loaded()).events(page),
    watch(listener) {
      const watching = loaded().then(store => store.watch(listener));
      return () => void watching.then(stop => stop());
    },
    verify: async () => (await loaded()).verify(),
    close: async () => (await loaded()).close(),
  };
}
