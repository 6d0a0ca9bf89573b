import { badInput } from '../errors.ts';
import { type Answer, type Ask, isUrgent } from '../pipeline/ask.ts';
import type { AskRow } from '../pipeline/row.ts';
import { fold } from '../text/fold.ts';
import { combine, transact, unchanged } from './commits.ts';
import type { Stamp } from './items.ts';
import { keys, padded, shelves } from './keys.ts';
import type { Commit, Entry, Store } from './store.ts';

/** The inbox is in key order: urgent requests (a hyphen), then drafts (their item's number), then the rest (a letter). */
const inboxKey = (ask: Ask) =>
  `${shelves.requests}${isUrgent(ask) ? '-' : 'r'}${padded(Number(ask.id.slice(1)))}`;

function inboxRowOf({ id, kind, at, title, item, cautions }: Ask): AskRow {
  return {
    id,
    kind,
    at,
    title,
    item,
    cautions,
    type: '',
    destinations: [],
    search: fold(`${kind} ${id} ${title}`),
  };
}

export async function readAsk<Data>(store: Store, given: string): Promise<Entry<Ask<Data>>> {
  const id = fold(given);
  const entry = await store.get<Ask<Data>>(keys.ask(id));
  if (!entry) throw badInput(`Request ${id} is not open. Run "moai inbox" to see what waits.`);
  return entry;
}

export async function askOn<Data>(store: Store, subject: string): Promise<Entry<Ask<Data>> | undefined> {
  const id = await store.get<string>(keys.subject(subject));
  return id && store.get<Ask<Data>>(keys.ask(id.value));
}

/** Puts a request in the inbox, or returns the one that is already open on its subject. */
export const openAsk = <Data>(
  store: Store,
  draft: Omit<Ask<Data>, 'id' | 'at'>,
  stamp: Stamp,
): Promise<Ask<Data>> =>
  transact(store, async () => {
    const last = await store.get<number>(keys.lastAsk);
    const open = await askOn<Data>(store, draft.subject);
    if (open) return { result: open.value };
    const number = (last?.value ?? 0) + 1;
    const ask = { ...draft, id: `r${number}`, at: stamp.at };
    const writes = {
      [keys.lastAsk]: number,
      [keys.ask(ask.id)]: ask,
      [keys.subject(ask.subject)]: ask.id,
      [inboxKey(ask)]: inboxRowOf(ask),
    };
    const events = [
      { ...stamp, kind: 'asked', item: ask.item, text: `Request ${ask.id} waits: ${ask.title}` } as const,
    ];
    return { commit: combine(unchanged(keys.lastAsk, last), { writes, events }), result: ask };
  });

/** Takes a request out of the inbox. Of several such commits, only the first succeeds. */
const closing = ({ key, version, value: ask }: Entry<Ask>): Commit => ({
  expect: { [key]: version },
  writes: { [key]: undefined, [keys.subject(ask.subject)]: undefined, [inboxKey(ask)]: undefined },
});

/** The commit that records a person's answer. */
export function answering(read: Entry<Ask>, { approved, always, note }: Answer, stamp: Stamp): Commit {
  const { id, title, item } = read.value;
  const verb = approved ? `Approved${always ? ', always,' : ''}` : 'Rejected';
  const text = `${verb} request ${id}: ${title}${note ? ` (${note})` : ''}`;
  return combine(closing(read), {
    events: [{ ...stamp, kind: approved ? 'approved' : 'rejected', item, text }],
  });
}

/** Takes back the request on a subject, if one is open, because nothing waits for its answer any more. */
export const withdrawAsk = (store: Store, subject: string, why: string, stamp: Stamp): Promise<void> =>
  transact(store, async () => {
    const read = await askOn(store, subject);
    if (!read) return { result: undefined };
    const { id, item } = read.value;
    const events = [{ ...stamp, kind: 'voided', item, text: `Request ${id} is withdrawn. ${why}` } as const];
    return { commit: combine(closing(read), { events }), result: undefined };
  });
