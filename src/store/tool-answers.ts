// An answer to a tool request waits here until its agent acts on it, which may be after a restart.
import type { Answer } from '../pipeline/ask.ts';
import { withdrawAsk } from './asks.ts';
import { combine, scan, transact, unchanged } from './commits.ts';
import type { Stamp } from './items.ts';
import { keys, shelves } from './keys.ts';
import type { Commit, Store } from './store.ts';

/** The `data` of a request of the kind `tool`. */
export interface ToolAskData {
  readonly sessionId: string;
}

/** How the subjects of one agent's requests begin. An item's agent is the same across its sessions. */
export const askerPrefix = ({
  item,
  sessionId,
}: {
  readonly item?: number;
  readonly sessionId: string;
}): string => `tool/${item ?? sessionId}/`;

const keyOf = (subject: string) => shelves.toolAnswers + subject;

export const leavingAnswer = (subject: string, answer: Answer): Commit => ({
  writes: { [keyOf(subject)]: answer },
});

export const hasAnswer = async (store: Store, subject: string): Promise<boolean> =>
  (await store.get(keyOf(subject))) !== undefined;

/** An answer is used once: of several who take it, one gets it. */
export const takeAnswer = (store: Store, subject: string): Promise<Answer | undefined> =>
  transact(store, async () => {
    const key = keyOf(subject);
    const read = await store.get<Answer>(key);
    return {
      commit: read && combine(unchanged(key, read), { writes: { [key]: undefined } }),
      result: read?.value,
    };
  });

/** Withdraws the requests whose subjects begin with `prefix`, and drops their unused answers. */
export async function closeToolAsks(store: Store, prefix: string, why: string, stamp: Stamp): Promise<void> {
  for await (const { key } of scan(store, { prefix: keys.subject(prefix) })) {
    await withdrawAsk(store, key.slice(keys.subject('').length), why, stamp);
  }
  for await (const { key } of scan(store, { prefix: keyOf(prefix) })) {
    await store.commit({ writes: { [key]: undefined } });
  }
}
