// What sending reports, and how each report moves an item.
import { currentVersion, type Item } from './item.ts';
import { enter, hold, type Move, noted } from './moves.ts';
import { type Doubt, type Receipt, receiptLine, type Send, type Wait } from './send.ts';

export type SendEvent =
  | { readonly type: 'sending'; readonly destination: string; readonly send: Doubt }
  | {
      readonly type: 'sent';
      readonly destination: string;
      readonly content: string;
      readonly receipt: Receipt;
    }
  | { readonly type: 'unsent'; readonly destination: string; readonly send: Exclude<Send, { state: 'sent' }> }
  /** All that can be done now is done. There is a wait for each destination that was due. */
  | { readonly type: 'rested'; readonly waits: readonly Wait[] };

const withSend = (item: Item, destination: string, send: Send): Item => ({
  ...item,
  sends: { ...item.sends, [destination]: send },
});

const troubles = {
  begun: 'It is not known whether it reached',
  unconfirmed: 'Answer in the inbox whether it reached',
  failed: 'It has not yet reached',
  refused: 'It was refused by',
} as const;

/** What is wrong at a destination, if anything is. */
export const troubleAt = (destination: string, send: Send | undefined): string | undefined =>
  send && send.state !== 'sent' && send.why
    ? `${troubles[send.state]} ${destination}: ${send.why}`
    : undefined;

/** Judged by the item as it now is, since a person may have answered while the runner was at work. */
function rested(item: Item, given: readonly Wait[]): Move {
  const { content } = currentVersion(item);
  const is = (state: Send['state'], { destination }: Wait) => {
    const send = item.sends[destination];
    return send?.state === state && (state === 'unconfirmed' || send.content === content);
  };
  const open = given.filter(wait => !is('sent', wait));
  if (open.length === 0) return noted(enter(item, 'published'));
  const waits = open.filter(wait => !is('refused', wait) && !is('unconfirmed', wait));
  const reason = open
    .flatMap(({ destination }) => troubleAt(destination, item.sends[destination]) ?? [])
    .join(' ');
  if (waits.length === 0) return hold(item, reason);
  return noted({ ...item, stage: 'scheduled', waits, reason: reason || undefined, errors: 0, crashes: 0 });
}

export function afterSendEvent(item: Item, event: SendEvent): Move {
  switch (event.type) {
    case 'sending': {
      const { destination, send } = event;
      const waits = item.waits?.filter(wait => wait.destination !== destination);
      return noted(withSend({ ...item, stage: 'publishing', waits }, destination, send), {
        kind: 'sending',
        text: `Sending to ${destination}`,
      });
    }
    case 'sent': {
      const { destination, content, receipt } = event;
      return noted(withSend(item, destination, { state: 'sent', content, receipt }), {
        kind: 'published',
        text: receiptLine(receipt),
      });
    }
    case 'unsent': {
      const { destination, send } = event;
      const text = troubleAt(destination, send);
      // An item that keeps its place is not held, so this is the operator's one notice of it.
      const kind = send.state === 'failed' && send.needsPerson && send.tries === 1 ? 'paused' : 'error';
      return noted(withSend(item, destination, send), ...(text ? [{ kind, text } as const] : []));
    }
    case 'rested':
      return rested(item, event.waits);
    default:
      return event satisfies never;
  }
}

/** A person has looked, and says whether an unconfirmed send went out. An item that was set aside stays there. */
export function afterConfirmation(
  item: Item,
  destination: string,
  { content }: Doubt,
  wentOut: boolean,
): Move {
  const receipt = { text: `A person confirmed that it went out to ${destination}` };
  const move = afterSendEvent(
    item,
    wentOut
      ? { type: 'sent', destination, content, receipt }
      : { type: 'unsent', destination, send: { state: 'failed', content, tries: 0 } },
  );
  const carriesOn = item.heldAt === 'publishing' || item.heldAt === 'scheduled';
  return noted(carriesOn ? enter(move.item, 'scheduled') : { ...move.item, waits: undefined }, ...move.notes);
}

/** A requeue is a person's word that what was refused may be tried again. A send in doubt stays in doubt. */
export const withoutRefusals = (item: Item): Item => ({
  ...item,
  sends: Object.fromEntries(
    Object.entries(item.sends).map(([destination, send]): [string, Send] => [
      destination,
      send.state === 'refused' ? { state: 'failed', content: send.content, tries: 0 } : send,
    ]),
  ),
});
