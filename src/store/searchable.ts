import { type LogEntry, whoDid } from '../pipeline/log-entry.ts';
import { fold } from '../text/fold.ts';

/** The text that `containing` looks through in a record, if it has any. */
export const recordSearch = (value: unknown): string | null =>
  typeof value === 'object' && value !== null && 'search' in value && typeof value.search === 'string'
    ? value.search
    : null;

/** The text that `containing` looks through in an event. */
export const eventSearch = ({ kind, item, text, ...who }: LogEntry): string =>
  fold(`${kind} ${whoDid(who)} ${item ?? ''} ${text}`);
