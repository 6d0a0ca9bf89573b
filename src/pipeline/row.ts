import { fold } from '../text/fold.ts';
import type { Ask } from './ask.ts';
import { type Item, type Request, titleOf } from './item.ts';
import { dueAtOf } from './send.ts';

/** What a list shows of an item. */
export interface Row
  extends Pick<
    Item,
    'id' | 'type' | 'stage' | 'createdAt' | 'turn' | 'repairs' | 'findings' | 'reason' | 'heldAt' | 'waits'
  > {
  readonly title: string;
  /** When its next send is due. */
  readonly dueAt?: number;
  /** The id of its open request. */
  readonly request?: string;
  /** Of a SPEC that has been run. */
  readonly result?: { readonly failures: number; readonly merged: boolean };
  /** What a filter is matched against. */
  readonly search: string;
}

/** What the inbox shows of a request that is an item's stage. */
export interface DraftRow extends Pick<Request, 'id' | 'kind' | 'at' | 'destinations' | 'cautions'> {
  readonly item: number;
  readonly type: string;
  readonly title: string;
  readonly judge: string;
  readonly search: string;
}

/** What the inbox shows of any other request. It has no type and no destinations. */
export interface AskRow extends Pick<Ask, 'id' | 'kind' | 'at' | 'title' | 'item' | 'cautions'> {
  readonly type: '';
  readonly destinations: readonly [];
  readonly search: string;
}

export type InboxRow = DraftRow | AskRow;

export const isDraftRow = (row: InboxRow): row is DraftRow => 'judge' in row;

/** A type as it stands in `search`, between marks that no title holds. */
export const typeTerm = (type: string): string => `\u001f${fold(type)}\u001f`;

export function rowOf(item: Item): Row {
  const { id, type, stage, createdAt, turn, repairs, findings, reason, heldAt } = item;
  const title = titleOf(item);
  const run = item.spec?.run;
  const search = `${id} ${stage} ${typeTerm(type)} ${fold(`${title} ${item.source.path}`)}`;
  return {
    id,
    title,
    stage,
    repairs,
    findings,
    type,
    createdAt,
    turn,
    reason,
    heldAt,
    waits: item.waits,
    dueAt: dueAtOf(item),
    request: item.request?.id,
    result: run && { failures: run.failures.length, merged: run.merged !== undefined },
    search,
  };
}

export function inboxRowOf(row: Row, { id, kind, at, destinations, cautions, judge }: Request): DraftRow {
  const { type, title } = row;
  return {
    id,
    kind,
    item: row.id,
    type,
    title,
    at,
    destinations,
    cautions,
    judge,
    search: `${kind} ${row.search}`,
  };
}
