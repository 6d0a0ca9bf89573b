import { allOf, type Condition, direction, holdingEvery } from '../conditions.ts';
import { recordSearch } from '../searchable.ts';
import type { Entry, Page } from '../store.ts';
import type { Sql } from './connection.ts';

interface Row {
  readonly quotedKey: string;
  readonly version: number;
  /** JSON, or a Buffer's own bytes. */
  readonly value: string | ArrayBuffer;
}

// libsql cuts text at a NUL when it reads it, so all text comes back as JSON.
const columns = 'json_quote(key) AS quotedKey, version, value';

const entryOf = <T>({ quotedKey, version, value }: Row): Entry<T> => ({
  key: JSON.parse(quotedKey),
  value: typeof value === 'string' ? JSON.parse(value) : Buffer.from(value),
  version,
});

/** One statement, so that the records are all from the same moment. */
export function readRecords<T>(sql: Sql, keys: readonly string[]): (Entry<T> | undefined)[] {
  const rows = sql.rows<Row & { place: number }>(
    `SELECT place, ${columns} FROM (SELECT key AS place, value AS wanted FROM json_each(?))
     CROSS JOIN records ON key = wanted`,
    [JSON.stringify(keys)],
  );
  const found = new Map(rows.map(row => [row.place, entryOf<T>(row)]));
  return keys.map((_, place) => found.get(place));
}

/** SQLite seeks by one bound at each end, so `after` is merged into the prefix's bounds. */
function bounds({ prefix, after, reverse }: Pick<Page, 'prefix' | 'after' | 'reverse'>): Condition[] {
  // No UTF-8 text holds the byte FF.
  const start: Condition = ['key >= ?', prefix];
  const end: Condition = ["key < (? || x'ff')", prefix];
  if (after?.startsWith(prefix)) return reverse ? [start, ['key < ?', after]] : [['key > ?', after], end];
  return [start, end, [reverse ? '+key < ?' : '+key > ?', after]];
}

function matching(range: Omit<Page, 'limit'>) {
  const texts = range.containing ?? [];
  const { where, parameters } = allOf([...bounds(range), ...holdingEvery(texts)]);
  const source =
    texts.length === 0 ? 'records WHERE' : 'records INDEXED BY searchable WHERE search IS NOT NULL AND';
  return { from: `${source} ${where}`, parameters };
}

export function listRecords<T>(sql: Sql, page: Page): Entry<T>[] {
  const { from, parameters } = matching(page);
  const statement = `SELECT ${columns} FROM ${from} ORDER BY key ${direction(page.reverse)} LIMIT ? OFFSET ?`;
  return sql.rows<Row>(statement, [...parameters, page.limit, page.offset ?? 0]).map(entryOf<T>);
}

export function countRecords(sql: Sql, { prefix, containing }: Pick<Page, 'prefix' | 'containing'>): number {
  const { from, parameters } = matching({ prefix, containing });
  return sql.rows<{ total: number }>(`SELECT count(*) AS total FROM ${from}`, parameters)[0]?.total ?? 0;
}

/** 0 for a key that is absent. */
export const versionOf = (sql: Sql, key: string): number =>
  sql.rows<{ version: number }>('SELECT version FROM records WHERE key = ?', [key])[0]?.version ?? 0;

export function writeRecord(sql: Sql, { key, value, version }: Entry<unknown>): void {
  if (value === undefined) {
    sql.run('DELETE FROM records WHERE key = ?', [key]);
    return;
  }
  sql.run(
    `INSERT INTO records (key, version, search, value) VALUES (?, ?, ?, ?) ON CONFLICT (key)
     DO UPDATE SET version = excluded.version, search = excluded.search, value = excluded.value`,
    [key, version, recordSearch(value), Buffer.isBuffer(value) ? value : JSON.stringify(value)],
  );
}
