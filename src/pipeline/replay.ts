// What the record says of each past draft, and how a new verdict compares with it.
import type { Finding } from './finding.ts';
import { askNamedBy } from './ledger.ts';
import type { LoggedEntry } from './log-entry.ts';

type Result = 'PASS' | 'FAIL';

const wishes = { approved: 'PASS', overridden: 'PASS', rejected: 'FAIL' } as const;

/** One version of an item that was judged. */
export interface Precedent {
  readonly item: number;
  readonly version: number;
  /** The place of its verdict in the log. */
  readonly seq: number;
  /** The last word of the checks or the critic, before any waiver. */
  readonly was: Result;
  readonly by: 'checks' | 'critic';
  readonly findings: readonly Finding[];
  /** The last word of a person. */
  readonly person?: keyof typeof wishes;
}

interface Tracked extends Precedent {
  /** Findings that no person has waived. */
  readonly standing: number;
}

export interface History {
  readonly precedents: Map<string, Tracked>;
  /** By item, its first place in the log. */
  readonly knownFrom: Map<number, number>;
  /** By judged item, the place in the log from which it was public. */
  readonly publicFrom: Map<number, number>;
}

export const newHistory = (): History => ({
  precedents: new Map(),
  knownFrom: new Map(),
  publicFrom: new Map(),
});

function afterEntry(known: Tracked | undefined, entry: LoggedEntry, start: Tracked): Tracked | undefined {
  const { kind, actor, findings = [] } = entry;
  if (kind === 'approved' || kind === 'rejected') return { ...(known ?? start), person: kind };
  if (kind === 'overridden' && known?.was === 'FAIL') {
    const standing = known.standing - findings.filter(({ item }) => item !== 'operator').length;
    // To waive some findings is not to say that the draft should pass.
    return { ...known, standing, person: standing > 0 ? known.person : kind };
  }
  if (actor !== 'checks' && actor !== 'critic') return known;
  const own = findings.filter(({ item }) => item !== 'operator');
  const verdict = { ...start, by: actor, person: known?.person } as const;
  if (kind === 'failed' && own.length > 0)
    return { ...verdict, was: 'FAIL', findings: own, standing: own.length };
  const restsOnWaiver = known?.was === 'FAIL' && known.standing <= 0;
  return kind === 'passed' && !restsOnWaiver ? verdict : known;
}

/** Entries must come in the log's order. */
export function enterInHistory({ precedents, knownFrom, publicFrom }: History, entry: LoggedEntry): void {
  const { item, version, seq, kind } = entry;
  if (item === undefined || version === undefined || askNamedBy(entry)) return;
  if (!knownFrom.has(item)) knownFrom.set(item, seq);
  const key = `${item} ${version}`;
  // With no critic, a draft reaches a person once it has passed the checks.
  const start = { item, version, seq, was: 'PASS', by: 'checks', findings: [], standing: 0 } as const;
  const precedent = afterEntry(precedents.get(key), entry, start);
  if (precedent) precedents.set(key, precedent);
  if (precedent && !publicFrom.has(item)) publicFrom.set(item, Infinity);
  if (kind === 'published') publicFrom.set(item, Math.min(seq, publicFrom.get(item) ?? seq));
}

/** Whether an article came out after a verdict. An imported one, which is never judged, counts from its import. */
export const cameAfter = ({ knownFrom, publicFrom }: History, article: number, { seq }: Precedent): boolean =>
  (publicFrom.get(article) ?? knownFrom.get(article) ?? 0) > seq;

const weights = { overridden: 2, rejected: 2, approved: 1 } as const;
const weightOf = ({ person }: Precedent) => (person ? weights[person] : 0);

/** Where a person went against the verdict, then where one approved, then the rest; the newest first. */
export const mostTelling = ({ precedents }: History): Precedent[] =>
  [...precedents.values()].sort((a, b) => weightOf(b) - weightOf(a) || b.seq - a.seq);

export type Outcome =
  | { readonly now: Result; readonly findings: readonly Finding[] }
  | { readonly now: 'ERROR' | 'SKIPPED'; readonly reason: string };

export type Replayed = Pick<Precedent, 'item' | 'version' | 'was' | 'person'> &
  Outcome & {
    readonly title: string;
    readonly flipped: boolean;
    /** With the person. Null if none spoke, or there is no new verdict. */
    readonly agrees: boolean | null;
  };

export function compared(
  { item, version, was, person }: Precedent,
  title: string,
  outcome: Outcome,
): Replayed {
  const hasVerdict = outcome.now === 'PASS' || outcome.now === 'FAIL';
  const agrees = hasVerdict && person ? wishes[person] === outcome.now : null;
  return {
    item,
    version,
    title,
    was,
    person,
    ...outcome,
    flipped: hasVerdict && outcome.now !== was,
    agrees,
  };
}

/** Of the drafts on which a person spoke and that got a new verdict, how many the old and the new one agree on. */
export function agreementOf(drafts: readonly Replayed[]) {
  const judged = drafts.filter(({ agrees }) => agrees !== null);
  return {
    of: judged.length,
    before: judged.filter(({ was, person }) => person && wishes[person] === was).length,
    now: judged.filter(({ agrees }) => agrees).length,
  };
}
