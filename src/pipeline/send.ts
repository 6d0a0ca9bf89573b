// Where an item stands with each of its destinations.

/** Stored before a send. A look-up or a repeat of that send gets it back as it was. */
export interface Intent<Data = unknown> {
  /** The idempotency key: 32 hex digits, the same whenever these bytes are sent there, and for nothing else. */
  readonly key: string;
  /** When it was first tried. */
  readonly at: number;
  /** In a shared store, where it was first tried. */
  readonly machine?: string;
  /** What `prepare` returned: a record key, a commit id. JSON, with no credential in it. */
  readonly data: Data;
}

export interface Receipt {
  /** A sentence that claims no more than is known: "Pushed 1a2b3c4 to origin main." */
  readonly text: string;
  readonly id?: string;
  readonly url?: string;
}

export interface Sender {
  readonly host: string;
  readonly pid: number;
}

interface Tried {
  readonly content: string;
  /** Tries that did not succeed. */
  readonly tries: number;
  readonly why?: string;
  readonly retryAt?: number;
  /** Time alone will not cure it. */
  readonly needsPerson?: boolean;
}

/** It may have arrived. With `unconfirmed`, a person has been asked. */
export interface Doubt extends Tried {
  readonly state: 'begun' | 'unconfirmed';
  readonly intent: Intent;
  /** When a request was last known to be under way. */
  readonly activeAt: number;
  /** Runners that began it and never said how it ended. One that is only stalled may yet send. */
  readonly senders: readonly Sender[];
}

export type Send =
  | Doubt
  /** It has not arrived, for certain. `failed` is tried again, and `refused` needs a person. */
  | (Tried & { readonly state: 'failed' | 'refused' })
  | { readonly state: 'sent'; readonly content: string; readonly receipt?: Receipt };

/** A send that waits for the clock. */
export interface Wait {
  readonly destination: string;
  /** The account, branch or folder whose pace it keeps. */
  readonly channel: string;
  readonly at: number;
  /** The end of its own backoff. */
  readonly notBefore?: number;
  /** It holds no place in the channel's line. */
  readonly aside?: boolean;
}

export const isInDoubt = (send: Send | undefined): send is Doubt =>
  send?.state === 'begun' || send?.state === 'unconfirmed';

export const receiptLine = ({ text, url }: Receipt): string =>
  url && !text.includes(url) ? `${text} ${url}` : text;

/** When a scheduled item's next send is due. */
export const dueAtOf = ({ stage, waits }: { stage: string; waits?: readonly Wait[] }): number | undefined =>
  stage === 'scheduled' && waits?.length ? Math.min(...waits.map(wait => wait.at)) : undefined;
