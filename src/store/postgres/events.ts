import type { LoggedEntry } from '../../pipeline/log-entry.ts';
import { fold } from '../../text/fold.ts';
import { direction } from '../conditions.ts';
import type { EventPage } from '../store.ts';
import type { Database } from './database.ts';
import { searchHolds, where } from './where.ts';

export function readEvents(database: Database, page: EventPage): Promise<LoggedEntry[]> {
  const { sql, values } = where(
    [
      ['seq > ?', page.after],
      ['seq < ?', page.before],
      ['item = ?', page.item],
      ['kind = ANY (?)', page.kinds],
      ...searchHolds(page.containing?.map(fold)),
    ],
    [page.limit],
  );
  const text = `SELECT seq, entry FROM moai.events WHERE ${sql} ORDER BY seq ${direction(page.reverse)} LIMIT $1`;
  return database.read({ text, values }, ({ seq, entry }: { seq: string; entry: Buffer }) => ({
    ...JSON.parse(entry.toString()),
    seq: Number(seq),
  }));
}
