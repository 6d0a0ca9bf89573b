import type { LogEntry, LoggedEntry } from '../pipeline/log-entry.ts';

export interface Entry<T> {
  readonly key: string;
  readonly value: T;
  /** The number of the commit that wrote it. Never reused, even after the key is deleted. */
  readonly version: number;
}

/** Writes that happen together or not at all. Plain data, so that any database can serve it. */
export interface Commit {
  /** The version that each key must still have; 0 for a key that must be absent. */
  readonly expect?: Readonly<Record<string, number>>;
  /** JSON values, or a Buffer. `undefined` deletes the key. */
  readonly writes?: Readonly<Record<string, unknown>>;
  readonly events?: readonly LogEntry[];
}

/** A page of the keys that start with a prefix, in key order. */
export interface Page {
  readonly prefix: string;
  readonly limit: number;
  readonly reverse?: boolean;
  /** Continue past this key, in the page's direction. */
  readonly after?: string;
  readonly offset?: number;
  /** Only records whose `search` field holds every one of these texts. */
  readonly containing?: readonly string[];
}

export interface EventPage {
  readonly limit: number;
  /** Newest first. */
  readonly reverse?: boolean;
  /** Only events with a higher `seq`. */
  readonly after?: number;
  /** Only events with a lower `seq`. */
  readonly before?: number;
  readonly item?: number;
  readonly kinds?: readonly LogEntry['kind'][];
  /** Only events whose folded kind, actor, item id and text hold every one of these folded texts. */
  readonly containing?: readonly string[];
}

/** Shared by several processes. Every fault is thrown: a damaged store never reads as an empty one. */
export interface Store {
  /** Set only on PostgreSQL. It may hold a password: show it through `shownUrl`. */
  readonly url?: string;
  /** Set where a project has opened a store that machines share: the name of this one. */
  readonly machine?: string;
  get<T>(key: string): Promise<Entry<T> | undefined>;
  getMany<T>(keys: readonly string[]): Promise<(Entry<T> | undefined)[]>;
  list<T>(page: Page): Promise<Entry<T>[]>;
  count(range: Pick<Page, 'prefix' | 'containing'>): Promise<number>;
  /** The commit's number, or undefined, with nothing written, if an expected version has moved. */
  commit(commit: Commit): Promise<number | undefined>;
  events(page: EventPage): Promise<LoggedEntry[]>;
  /** Calls back soon after any process, this one too, commits. Returns the way to stop. */
  watch(listener: () => void): () => void;
  /** Reads all of it, and throws at any damage. */
  verify(): Promise<void>;
  close(): Promise<void>;
}
