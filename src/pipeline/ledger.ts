// The log, boiled down to what the figures need. It takes an entry at a time, so it is never read twice.
import { isAskId } from './ask.ts';
import type { LogEntry, LogKind } from './log-entry.ts';

export interface Fact {
  readonly at: number;
  /** The content type. Absent for a request that belongs to no item. */
  readonly type?: string;
}

export interface Trial extends Fact {
  readonly passed: boolean;
}

/** `at` is when it was asked. */
export interface Wait extends Fact {
  until?: number;
}

interface Progress {
  isJudged?: boolean;
  isPublished?: boolean;
  /** A repair is made, and nothing but a review has come after it. */
  isRepaired?: boolean;
  version?: number;
  wait?: Wait;
}

export interface Ledger {
  readonly firstReviews: Trial[];
  readonly repairs: Trial[];
  readonly faults: (Fact & { readonly item: number; readonly name: string })[];
  readonly costs: (Fact & { readonly usd: number })[];
  readonly published: Fact[];
  readonly waits: Wait[];
  readonly items: Map<number, Progress>;
  readonly openAsks: Map<string, Wait>;
}

export const newLedger = (): Ledger => ({
  firstReviews: [],
  repairs: [],
  faults: [],
  costs: [],
  published: [],
  waits: [],
  items: new Map(),
  openAsks: new Map(),
});

const aboutRequests: readonly LogKind[] = ['asked', 'approved', 'rejected', 'voided'];

/** The id of the request that an entry is about, if that request is no stage of an item. */
export function askNamedBy({ kind, text }: LogEntry): string | undefined {
  const id = aboutRequests.includes(kind) ? /request (\w+)/i.exec(text)?.[1] : undefined;
  return id && isAskId(id) ? id : undefined;
}

/** Where no critic has read a draft, a person's answer is its review. */
const verdicts: Partial<Record<LogKind, boolean>> = {
  passed: true,
  approved: true,
  failed: false,
  rejected: false,
};

const leavingTheInbox: readonly LogKind[] = [...aboutRequests, 'quarantined', 'held', 'discarded'];

function enterAsk({ waits, openAsks }: Ledger, id: string, { kind }: LogEntry, fact: Fact): void {
  const open = openAsks.get(id);
  if (open) open.until = fact.at;
  openAsks.delete(id);
  if (kind !== 'asked') return;
  const wait = { ...fact };
  waits.push(wait);
  openAsks.set(id, wait);
}

function enterWait({ waits }: Ledger, progress: Progress, { kind, version }: LogEntry, fact: Fact): void {
  const isNewVersion = version !== undefined && version !== progress.version;
  progress.version = version ?? progress.version;
  if (progress.wait && (isNewVersion || leavingTheInbox.includes(kind))) {
    progress.wait.until = fact.at;
    progress.wait = undefined;
  }
  if (kind !== 'asked') return;
  progress.wait = { at: fact.at, type: fact.type };
  waits.push(progress.wait);
}

function enterVerdict(ledger: Ledger, progress: Progress, { kind }: LogEntry, { at, type }: Fact): void {
  if (kind === 'repaired') progress.isRepaired = true;
  // What passes after a person stepped in is not the repair's doing.
  if (kind === 'edited' || kind === 'submitted' || kind === 'overridden') progress.isRepaired = false;
  const passed = verdicts[kind];
  if (passed === undefined) return;
  if (!progress.isJudged) ledger.firstReviews.push({ at, type, passed });
  if (progress.isRepaired) ledger.repairs.push({ at, type, passed });
  progress.isJudged = true;
  progress.isRepaired = false;
}

/** Entries must come in the log's order. `type` is that of the entry's item. */
export function enterInLedger(ledger: Ledger, entry: LogEntry, type: string | undefined): void {
  const { at, kind, item, costUsd, findings = [] } = entry;
  const fact = { at, type };
  const ask = askNamedBy(entry);
  if (ask) enterAsk(ledger, ask, entry, fact);
  if (ask || item === undefined) return;

  const progress = ledger.items.get(item) ?? {};
  ledger.items.set(item, progress);
  enterWait(ledger, progress, entry, fact);
  enterVerdict(ledger, progress, entry, fact);
  if (costUsd) ledger.costs.push({ at, type, usd: costUsd });
  if (kind === 'failed') {
    for (const name of new Set(findings.map(finding => finding.item)))
      if (name !== 'operator') ledger.faults.push({ at, type, item, name });
  }
  // An imported article was never judged, and one with several destinations is published once.
  if (kind === 'published' && progress.isJudged && !progress.isPublished) {
    progress.isPublished = true;
    ledger.published.push(fact);
  }
}
