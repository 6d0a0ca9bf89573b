import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../errors.ts';
import { eventSearch, recordSearch } from '../searchable.ts';
import type { Commit } from '../store.ts';
import { isUnreachable, unreachable } from '../unreachable.ts';
import { type Database, prepared } from './database.ts';
import { shelfOf } from './records.ts';

const text = 'SELECT moai.commit($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) AS version';

/** How long a commit that got no reply goes on asking what became of it. */
const patienceMs = 60_000;
/** Well within the day for which a receipt is kept, even if the machine has slept. */
const receiptMs = 12 * 3_600_000;

const bytes = (value: string | null | undefined) => (typeof value === 'string' ? Buffer.from(value) : null);

function columnsOf({ expect = {}, writes = {}, events = [] }: Commit): unknown[][] {
  const keys = Object.keys(writes);
  const values = Object.values(writes);
  return [
    Object.keys(expect).map(bytes),
    Object.values(expect),
    keys.map(bytes),
    keys.map(shelfOf).map(bytes),
    values.map(recordSearch).map(bytes),
    values.map(value => Buffer.isBuffer(value)),
    values.map(value => (Buffer.isBuffer(value) ? value : bytes(JSON.stringify(value)))),
    events.map(event => event.kind),
    events.map(event => event.item),
    events.map(eventSearch).map(bytes),
    events.map(event => bytes(JSON.stringify(event))),
  ];
}

/** A commit that got no reply is sent again under the same receipt, and the database gives its first answer. */
export async function sendCommit(database: Database, commit: Commit): Promise<number | undefined> {
  const receipt = randomUUID();
  const columns = columnsOf(commit);
  const expiry = Date.now() + receiptMs;
  let wasSent = false;
  let deadline: number | undefined;
  for (;;) {
    try {
      const { rows } = await database.use(client => {
        const values = [receipt, wasSent, ...columns];
        wasSent = true;
        return client.query<{ version: string | null }>(prepared({ text, values }));
      });
      return rows[0]?.version ? Number(rows[0].version) : undefined;
    } catch (error) {
      const mayPass = isUnreachable(error);
      if (!wasSent || (!mayPass && deadline === undefined)) throw error;
      deadline ??= Math.min(Date.now() + patienceMs, expiry);
      if (!mayPass || Date.now() > deadline) {
        throw unreachable(
          `${messageOf(error)} The last change may or may not have been stored: look at "moai log" before you repeat it.`,
          error,
        );
      }
      await sleep(100);
    }
  }
}
