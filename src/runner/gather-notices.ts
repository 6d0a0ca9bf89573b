// Which lines of the log the operator is told of.
import type { Notice } from '../notify/notice.ts';
import { isAskId } from '../pipeline/ask.ts';
import type { LoggedEntry } from '../pipeline/log-entry.ts';
import type { Row } from '../pipeline/row.ts';
import { troubleAt } from '../pipeline/send-events.ts';
import { findSecrets, maskIn } from '../review/find-secrets.ts';
import { readItem } from '../store/items.ts';
import { keys, padded, shelves } from '../store/keys.ts';
import type { Store } from '../store/store.ts';

const mostAtOnce = 1000;

export const entriesAfter = (store: Store, after: number): Promise<LoggedEntry[]> =>
  store.events({ after, kinds: ['quarantined', 'held', 'asked', 'paused', 'resumed'], limit: mostAtOnce });

const masked = (text: string) => maskIn(text, findSecrets(text));

/** Whether an item is held for nothing but unconfirmed sends, each of which is a request and so has a notice of its own. */
async function isOnlyUnconfirmed(store: Store, id: number, reason: string): Promise<boolean> {
  const { sends } = (await readItem(store, id)).value;
  const rest = Object.entries(sends)
    .filter(([, send]) => send.state === 'unconfirmed')
    .reduce((text, [destination, send]) => text.replace(troubleAt(destination, send) ?? '', ''), reason);
  return rest.trim() === '';
}

/** Nothing, for what has been dealt with since. */
async function noticeOf(
  store: Store,
  { kind, at, text, item, findings = [] }: LoggedEntry,
): Promise<Notice | undefined> {
  const row = item === undefined ? undefined : (await store.get<Row>(shelves.rows + padded(item)))?.value;
  const told = { at, text: masked(text), item, title: row?.title, findings };
  if (kind === 'paused') return { kind, ...told };
  if (kind === 'held' && row && (await isOnlyUnconfirmed(store, row.id, text))) return undefined;
  if (kind === 'quarantined' || kind === 'held') return row?.stage === kind ? { kind, ...told } : undefined;
  const request = /^Request (\S+)/.exec(text)?.[1] ?? '';
  const isOpen = isAskId(request) ? await store.get(keys.ask(request)) : row?.request === request;
  return isOpen ? { kind: 'request', request, ...told } : undefined;
}

/**
 * `pauses` are those that were told and are not over. They are not told again, though every runner logs the kill
 * switch, and does so at each start.
 */
export async function gatherNotices(
  store: Store,
  entries: readonly LoggedEntry[],
  pauses: readonly string[],
) {
  const standing = new Set(pauses);
  const notices = new Map<string, Notice>();
  for (const entry of entries) {
    if (entry.kind === 'resumed') standing.clear();
    if (entry.kind === 'resumed' || standing.has(entry.text)) continue;
    if (entry.kind === 'paused') standing.add(entry.text);
    const notice = await noticeOf(store, entry);
    if (notice) notices.set(`${notice.kind} ${notice.request ?? notice.item ?? notice.text}`, notice);
  }
  return { notices: [...notices.values()], pauses: [...standing] };
}
