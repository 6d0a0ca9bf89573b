import { currentVersion, type Item, isOut, maxRepairs, type Stage, type Version } from './item.ts';
import type { LogEntry } from './log-entry.ts';

/** A log entry, before it is known when it was made and of which item. */
export type Note = Omit<LogEntry, 'at' | 'item' | 'version' | 'actor'> & { readonly actor?: string };

/** An item after an event, and what the log says of it. */
export interface Move {
  readonly item: Item;
  readonly notes: readonly Note[];
}

export const noted = (item: Item, ...notes: Note[]): Move => ({ item, notes });

const approvedStages: readonly Stage[] = ['running', 'syncing', 'done'];

/** Whatever asks for the move, a SPEC gets nowhere without a plan, and no further than review without approval. */
function withinReach({ spec, kickoff }: Item, stage: Stage): Stage {
  if (!spec || stage === 'quarantined' || stage === 'held' || stage === 'discarded') return stage;
  if (spec.id === '') return 'planning';
  return stage === 'scheduled' || (approvedStages.includes(stage) && !kickoff) ? 'reviewing' : stage;
}

/** Every change of stage closes the open request and starts the next step's counts afresh. */
export const enter = (item: Item, stage: Stage, reason?: string): Item => ({
  ...item,
  stage: withinReach(item, stage),
  kickoff: stage === 'held' || approvedStages.includes(stage) ? item.kickoff : undefined,
  reason,
  turn: item.turn + 1,
  request: undefined,
  heldAt: undefined,
  waits: undefined,
  errors: 0,
  crashes: 0,
});

export const withoutPass = (item: Item): Item => ({
  ...item,
  pass: undefined,
  approval: undefined,
  kickoff: undefined,
});

export const withVersion = (item: Item, version: Version): Item => ({
  ...withoutPass(item),
  versions: [...item.versions, isOut(item) ? { ...version, name: currentVersion(item).name } : version],
  findings: [],
});

export const quarantine = (item: Item, reason: string, ...before: Note[]): Move =>
  noted(enter(withoutPass(item), 'quarantined', reason), ...before, {
    kind: 'quarantined',
    text: reason,
    findings: item.findings,
  });

export const hold = (item: Item, reason: string, ...before: Note[]): Move =>
  noted({ ...enter(item, 'held', reason), heldAt: item.stage }, ...before, { kind: 'held', text: reason });

/** The count rises here, before the fixer starts, and nowhere else. */
export function repairOrQuarantine(item: Item, hasFixer: boolean, cause: Note): Move {
  if (!hasFixer)
    return quarantine(item, 'It failed review, and with "agent: none" there is no fixer.', cause);
  if (item.repairs >= maxRepairs)
    return quarantine(item, 'It failed review, and both repairs are used.', cause);
  return noted({ ...enter(withoutPass(item), 'repairing'), repairs: item.repairs + 1 }, cause);
}
