import type { LoggedEntry } from '../../pipeline/log-entry.ts';
import { fold } from '../../text/fold.ts';
import { direction } from '../conditions.ts';
import type { EventPage } from '../store.ts';
import type { Database } from './database.ts';
import { searchHolds, where } from './where.ts';

export function readEvents(database: Database, page: EventPage): Promise<LoggedEntry[]> {
  // An item has few events and a kind has many. Only one kind at a time can be read in order from its index.
  const byKind = page.kinds && page.item === undefined ? [...new Set(page.kinds)] : undefined;
  const { sql, values } = where(
    [
      ['seq > ?', page.after],
      ['seq < ?', page.before],
      ['item = ?', page.item],
      ['array_position(?::text[], kind) > 0', byKind ? undefined : page.kinds],
      ...searchHolds(page.containing?.map(fold)),
    ],
    byKind ? [page.limit, byKind] : [page.limit],
  );
  const order = `seq ${direction(page.reverse)}`;
  const matching = `SELECT seq, entry FROM moai.events WHERE ${sql}`;
  // With a plain "=", the planner walks every event by its number in search of a rare kind.
  const inIndexOrder = `${matching} AND kind = ANY (ARRAY[wanted]) ORDER BY kind ${direction(page.reverse)}, ${order}`;
  const text = byKind
    ? `SELECT seq, entry FROM unnest($2::text[]) AS wanted, LATERAL (${inIndexOrder} LIMIT $1) AS found ORDER BY ${order} LIMIT $1`
    : `${matching} ORDER BY ${order} LIMIT $1`;
  return database.read({ text, values }, ({ seq, entry }: { seq: string; entry: Buffer }) => ({
    ...JSON.parse(entry.toString()),
    seq: Number(seq),
  }));
}
