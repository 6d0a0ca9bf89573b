import { localMinute } from '../text/local-time.ts';
import type { Item } from './item.ts';
import { receiptLine } from './send.ts';

/** Where an item has gone, and when it goes to the rest. */
export const sendLines = ({ sends, waits = [] }: Item): string[] => [
  ...Object.entries(sends).flatMap(([destination, send]) => {
    if (send.state !== 'sent') return [];
    return send.receipt ? receiptLine(send.receipt) : `Published to ${destination}`;
  }),
  ...waits.map(({ destination, at }) => `Goes to ${destination} at ${localMinute(at)}`),
];
