import { eventPages, recordPages } from '../pages.ts';
import type { Store } from '../store.ts';
import type { Database } from './database.ts';
import { damaged } from './faults.ts';

const text = `
  SELECT 'events are missing' AS fault FROM moai.commits WHERE last_event <> (SELECT count(*) FROM moai.events)
  UNION ALL
  SELECT 'the records under ' || encode(shelf, 'escape') || ' are not as many as were written'
  FROM moai.counts
  FULL JOIN (SELECT shelf, count(*) FROM moai.records WHERE shelf IS NOT NULL GROUP BY shelf) AS found USING (shelf)
  WHERE coalesce(total, 0) <> coalesce(count, 0)
`;

export async function checkIntegrity(database: Database, store: Store): Promise<void> {
  const { rows } = await database.use(client =>
    client
      .query<{ fault: string }>(`SET LOCAL enable_seqscan = on; ${text}`)
      .then(results => [results].flat()[1] ?? results),
  );
  if (rows[0]) throw damaged(database.url, rows[0].fault);
  // Whatever cannot be parsed throws as it is read.
  for await (const _ of recordPages(store));
  for await (const _ of eventPages(store));
}
