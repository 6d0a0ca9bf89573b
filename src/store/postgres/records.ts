import { direction } from '../conditions.ts';
import type { Entry, Page } from '../store.ts';
import type { Database, Statement } from './database.ts';
import { searchHolds, where } from './where.ts';

interface Row {
  readonly key: Buffer;
  readonly version: string;
  readonly is_bytes: boolean;
  readonly value: Buffer;
}

const columns = 'key, version, is_bytes, value';

const entryOf = <T>({ key, version, is_bytes, value }: Row): Entry<T> => ({
  key: key.toString(),
  value: is_bytes ? value : JSON.parse(value.toString()),
  version: Number(version),
});

/** The prefix under which a key is counted as it is written, so that counting a list never reads the list. */
export const shelfOf = (key: string): string | undefined =>
  /^(?:(?:stage|due)\/|(?!stage\/|due\/))[^/]*\//.exec(key)?.[0];

/** One statement, so that the records are all from the same moment. */
export async function readRecords(database: Database, keys: readonly string[]) {
  const text = `SELECT place, ${columns} FROM unnest($1::bytea[]) WITH ORDINALITY AS asked (wanted, place),
    LATERAL (SELECT * FROM moai.records WHERE key = wanted LIMIT 1) AS found`;
  const found = new Map(
    await database.read(
      { text, values: [keys.map(key => Buffer.from(key))] },
      (row: Row & { place: string }) => [Number(row.place) - 1, entryOf(row)] as const,
    ),
  );
  return keys.map((_, place) => found.get(place));
}

function matching({ prefix, after, reverse, containing }: Omit<Page, 'limit'>, leading?: unknown[]) {
  const start = Buffer.from(prefix);
  return where(
    [
      ['key >= ?', start],
      // No UTF-8 text holds the byte FF.
      ['key < ?', Buffer.concat([start, Buffer.of(0xff)])],
      [reverse ? 'key < ?' : 'key > ?', after === undefined ? undefined : Buffer.from(after)],
      ...searchHolds(containing),
    ],
    leading,
  );
}

export const isWholeShelf = ({ prefix, containing, after }: Omit<Page, 'limit'>): boolean =>
  shelfOf(prefix) === prefix && !containing?.length && after === undefined;

/** A shelf's length is known, so a page deep in it is counted off from the nearer end, in the index alone. */
function deepPage({ prefix, reverse, limit, offset }: Page): Statement {
  const { sql, values } = matching({ prefix }, [limit, offset]);
  const behind = '(SELECT total - $2 FROM moai.counts WHERE shelf = $3)';
  const keys = `SELECT key FROM moai.records WHERE ${sql}`;
  const text = `SELECT ${columns} FROM moai.records WHERE key = ANY (ARRAY(
      (${keys} AND ${behind} >= $2 ORDER BY key ${direction(reverse)} LIMIT $1 OFFSET $2)
      UNION ALL
      (${keys} AND ${behind} < $2 ORDER BY key ${direction(!reverse)}
        LIMIT greatest(0, least($1, ${behind})) OFFSET greatest(0, ${behind} - $1))
    )) ORDER BY key ${direction(reverse)}`;
  return { text, values };
}

export function listRecords<T>(database: Database, page: Page): Promise<Entry<T>[]> {
  if (page.offset && isWholeShelf(page)) return database.read(deepPage(page), entryOf<T>);
  const { sql, values } = matching(page, [page.limit, page.offset ?? 0]);
  const text = `SELECT ${columns} FROM moai.records WHERE ${sql} ORDER BY key ${direction(page.reverse)} LIMIT $1 OFFSET $2`;
  return database.read({ text, values }, entryOf<T>);
}

const totalOf = ({ total }: { total: string }) => Number(total);

export function countShelves(database: Database, shelves: readonly string[]): Promise<number[]> {
  const text = `SELECT coalesce((SELECT total FROM moai.counts WHERE shelf = wanted), 0) AS total
    FROM unnest($1::bytea[]) WITH ORDINALITY AS asked (wanted, place) ORDER BY place`;
  return database.read({ text, values: [shelves.map(shelf => Buffer.from(shelf))] }, totalOf);
}

export async function countRecords(database: Database, range: Pick<Page, 'prefix' | 'containing'>) {
  const { sql, values } = matching({ prefix: range.prefix, containing: range.containing });
  const text = `SELECT count(*) AS total FROM moai.records WHERE ${sql}`;
  const [total = 0] = await database.read({ text, values }, totalOf);
  return total;
}
