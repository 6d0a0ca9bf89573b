import type { Socket } from 'node:net';
import { Client } from 'pg';
import { clientConfig, type Database } from './database.ts';
import { channel } from './schema.ts';

/** A connection that has died in silence is found out by asking. */
const askEveryMs = 5000;
const retryMs = 500;

/** Calls `listener` whenever the last commit has moved, over a connection of its own. It never keeps the process alive. */
export function listen(database: Database, listener: () => void): () => void {
  let seen: number | 'fault' = 0;
  let client: Client | undefined;
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  function hear(last: number | 'fault') {
    const isNews = last === 'fault' || seen === 'fault' ? last !== seen : last > seen;
    if (!isNews || isStopped) return;
    seen = last;
    // A fault counts as a change: the listener's own read then meets it, and can report it.
    listener();
  }

  function hangUp() {
    clearTimeout(timer);
    void client?.end();
    client = undefined;
  }

  function lose(lost: Client | undefined) {
    if (lost !== client || isStopped) return;
    hangUp();
    timer = setTimeout(connect, retryMs).unref();
    hear('fault');
  }

  async function ask(asked: Client) {
    const result = await asked.query('SELECT last FROM moai.commits').catch(() => lose(asked));
    if (!result || asked !== client) return;
    timer = setTimeout(ask, askEveryMs, asked).unref();
    hear(Number(result.rows[0]?.last));
  }

  async function connect() {
    let next: Client | undefined;
    try {
      // This checks the schema, or makes it.
      await database.use(async () => undefined);
      if (isStopped) return;
      next = new Client(clientConfig(database.url));
      client = next;
      next.on('error', () => lose(next)).on('notification', ({ payload }) => hear(Number(payload)));
      await next.connect();
      (next.connection.stream as Socket).unref();
      await next.query(`LISTEN ${channel}`);
    } catch {
      return lose(next);
    }
    // Commits may have come while nobody listened.
    await ask(next);
  }

  void connect();
  return () => {
    isStopped = true;
    hangUp();
  };
}
