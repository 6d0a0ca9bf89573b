import { badInput } from '../errors.ts';
import { type Stage, stages } from '../pipeline/item.ts';
import { type InboxRow, type Row, typeTerm } from '../pipeline/row.ts';
import type { Project } from '../project/open-project.ts';
import { padded, shelves } from '../store/keys.ts';
import type { Page, Store } from '../store/store.ts';
import { fold } from '../text/fold.ts';

export interface Filter {
  /** Words that must all be in the title, source path, type, stage or id. */
  readonly text?: string;
  readonly type?: string;
  /** `aside` is quarantined and held together. */
  readonly stage?: Stage | 'aside';
}

export interface Window {
  readonly limit: number;
  readonly offset?: number;
  /** Start past this item, in the list's order. */
  readonly after?: number;
}

export interface Listing<T> {
  readonly rows: readonly T[];
  /** How many the filter lets through, in or out of the window. */
  readonly total: number;
}

export function stageNamed(name: string): Stage {
  const stage = stages.find(each => each === fold(name));
  if (!stage) throw badInput(`No stage "${name}". Use one of ${stages.join(', ')}.`);
  return stage;
}

export const wordsOf = (text = ''): string[] => fold(text).split(' ').filter(Boolean);

async function listing<T>(
  store: Store,
  range: Pick<Page, 'prefix' | 'reverse'>,
  { text, type }: Filter,
  { limit, offset, after }: Window,
): Promise<Listing<T>> {
  const containing = [...wordsOf(text), ...(type ? [typeTerm(type)] : [])];
  const from = after === undefined ? undefined : range.prefix + padded(after);
  const [page, total] = await Promise.all([
    store.list<T>({ ...range, containing, limit, offset, after: from }),
    store.count({ prefix: range.prefix, containing }),
  ]);
  return { rows: page.map(entry => entry.value), total };
}

function shelfOf(stage: Filter['stage']): string {
  if (stage === undefined) return shelves.rows;
  return stage === 'aside' ? shelves.aside : shelves.stage(stage);
}

/** Newest first. */
export const listItems = ({ store }: Project, filter: Filter, window: Window): Promise<Listing<Row>> =>
  listing(store, { prefix: shelfOf(filter.stage), reverse: true }, filter, window);

/** What an agent waits on, then items, then the rest, each oldest first. */
export const listInbox = ({ store }: Project, filter: Filter, window: Window): Promise<Listing<InboxRow>> =>
  listing(store, { prefix: shelves.requests }, filter, window);
