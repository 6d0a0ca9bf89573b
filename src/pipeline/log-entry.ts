import type { Finding } from './finding.ts';

export type LogKind =
  | 'submitted'
  | 'written'
  | 'imported'
  | 'planned'
  | 'edited'
  | 'replaced'
  | 'passed'
  | 'failed'
  | 'repaired'
  | 'asked'
  | 'approved'
  | 'rejected'
  | 'voided'
  | 'ran'
  | 'sending'
  | 'published'
  | 'quarantined'
  | 'held'
  | 'error'
  | 'requeued'
  | 'overridden'
  | 'discarded'
  | 'restored'
  | 'paused'
  | 'resumed'
  | 'killed'
  | 'goal'
  | 'accepted'
  | 'advisory'
  | 'blocked'
  | 'tier';

/** One line of the event log: who did what. An item's timeline is its lines. */
export interface LogEntry {
  /** Milliseconds since the epoch. */
  readonly at: number;
  readonly kind: LogKind;
  /** A person's user name, or `runner`, `checks`, `critic` or `fixer`. */
  readonly actor: string;
  /** Where it was done, in a store that machines share. */
  readonly machine?: string;
  readonly text: string;
  readonly item?: number;
  /** The item's version that it is about, counted from 1. */
  readonly version?: number;
  readonly findings?: readonly Finding[];
  readonly costUsd?: number;
}

export const whoDid = ({ actor, machine }: Pick<LogEntry, 'actor' | 'machine'>): string =>
  machine ? `${actor}@${machine}` : actor;

export interface LoggedEntry extends LogEntry {
  /** Its place in the log. */
  readonly seq: number;
}
