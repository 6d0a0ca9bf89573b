// The one interface behind which every destination stands. destinations.ts says how to add one.

import type { Bundle } from '../pipeline/bundle.ts';
import type { Intent, Receipt } from '../pipeline/send.ts';
import type { Project } from '../project/open-project.ts';
import type { Commit } from '../store/store.ts';

/** What is to be published. Credentials are in `project.env`, and the clock is `project.now`. */
export interface Parcel {
  readonly project: Project;
  readonly article: number;
  readonly bundle: Bundle;
  /** An earlier item published or imported this article. */
  readonly isRevision?: boolean;
}

export type { Intent, Receipt };

export interface Sent {
  readonly is: 'sent';
  readonly receipt: Receipt;
  /** Stored with the receipt. It may expect nothing. */
  readonly also?: Pick<Commit, 'writes'>;
}

/** Nothing was published, for certain. `why` names the cause, such as the HTTP status, and what to do. */
export type Refused =
  /** Time may cure it: a 429, no connection, a push that lost a race. `at` is the service's own time to retry. */
  | { readonly is: 'later'; readonly why: string; readonly at?: number }
  /** It needs a person. With `at` the fault is the account's, as in a 401: the post keeps its place, and is tried then. */
  | { readonly is: 'refused'; readonly why: string; readonly at?: number };

/** A 5xx, a timeout, a dropped reply. Whatever is thrown means the same. */
export interface Unknown {
  readonly is: 'unknown';
  readonly why: string;
}

export type Outcome = Sent | Refused | Unknown;

/** `absent` is for certain. In any doubt the answer is `unknown`. */
export type Sighting = Sent | { readonly is: 'absent' } | Unknown;

/**
 * What sending to one destination would do. Making one changes nothing, and uses no network and no credential.
 * Each call keeps a time limit of its own. Its signal aborts at a quit or the kill switch.
 */
export interface Plan<Data = unknown> {
  /** Where this article goes, as a person reads it and an approval names it. The same for all its versions. */
  readonly destination: string;
  /** The exact text that goes out, where that is not the draft itself. */
  readonly text?: string;
  /** Why the destination cannot take it. */
  readonly refusal?: string;
  /** Why a person must approve it at every tier. */
  readonly cautions: readonly string[];
  /** Whether a revised article replaces what is there, or is not posted again. */
  readonly revision: 'updates' | 'skipped';
  /** For how long after `intent.at` a repeat with the same intent cannot make a second copy: 0 to Infinity. */
  readonly rejectsDuplicatesMs: number;
  /** It writes to this machine's disk, so no other machine can look a send up, or repeat it harmlessly. */
  readonly isLocal?: boolean;
  /** Stored with the intent. */
  readonly claims?: Pick<Commit, 'writes'>;
  /**
   * Work that publishes nothing, before a new intent: log in, upload images, build the commit. A throw means
   * `later`. It is not run again before a look-up or a repeat, which may happen in another process.
   */
  prepare?(signal: AbortSignal): Promise<{ readonly is: 'ready'; readonly data: Data } | Refused>;
  /** Call `lastCheck` right before the request that publishes. It throws if this runner may no longer send. */
  send(intent: Intent<Data>, signal: AbortSignal, lastCheck: () => Promise<void>): Promise<Outcome>;
  /** Whether the send of this intent arrived. It publishes nothing. */
  lookUp(intent: Intent<Data>, signal: AbortSignal): Promise<Sighting>;
}

/** One kind of destination, with `Options` as pipeline.yaml gives them. */
export interface Kind<Options> {
  /** A stable name for the account, branch or folder. Everything sent there shares its slots, cap and gap. */
  readonly name: (options: Options) => string;
  /** The environment variables that it cannot do without. Naming one here does not withhold it from agents. */
  readonly requires: (options: Options) => readonly string[];
  readonly plan: (parcel: Parcel, options: Options) => Promise<Plan>;
}
