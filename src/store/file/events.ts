import type { LogEntry, LoggedEntry } from '../../pipeline/log-entry.ts';
import { fold } from '../../text/fold.ts';
import { allOf, direction, holdingEvery } from '../conditions.ts';
import { eventSearch } from '../searchable.ts';
import type { EventPage } from '../store.ts';
import type { Sql } from './connection.ts';

export function appendEvent(sql: Sql, entry: LogEntry): void {
  sql.run('INSERT INTO events (kind, item, search, entry) VALUES (?, ?, ?, ?)', [
    entry.kind,
    entry.item ?? null,
    eventSearch(entry),
    JSON.stringify(entry),
  ]);
}

export function readEvents(sql: Sql, page: EventPage): LoggedEntry[] {
  // An item has few events and a kind has many: the plus keeps SQLite on the item's index.
  const kind = page.item === undefined ? 'kind' : '+kind';
  const { where, parameters } = allOf([
    ['seq > ?', page.after],
    ['seq < ?', page.before],
    ['item = ?', page.item],
    [`${kind} IN (SELECT value FROM json_each(?))`, page.kinds && JSON.stringify(page.kinds)],
    ...holdingEvery((page.containing ?? []).map(fold)),
  ]);
  return sql
    .rows<{ seq: number; entry: string }>(
      `SELECT seq, entry FROM events WHERE ${where} ORDER BY seq ${direction(page.reverse)} LIMIT ?`,
      [...parameters, page.limit],
    )
    .map(({ seq, entry }) => Object.assign(JSON.parse(entry), { seq }));
}
