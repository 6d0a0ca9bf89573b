import type { Criteria } from '../operator/criteria.ts';
import type { Comparison, Inspection, VersionPair } from '../operator/inspect.ts';
import type { Filter } from '../operator/lists.ts';
import type { Status } from '../operator/status.ts';
import type { Ask } from '../pipeline/ask.ts';
import type { Item } from '../pipeline/item.ts';
import type { Kill } from '../project/kill-switch.ts';
import type { Project } from '../project/open-project.ts';
import type { Session } from '../store/sessions.ts';
import type { Area, Document, Position } from './draw/document.ts';
import type { Tone } from './draw/theme.ts';
import type { List, PaneName } from './panes.ts';
import type { Prompt } from './prompt.ts';
import type { SectionName } from './views/sections.ts';
import type { Diff } from './views/spec-result.ts';

/** Where a person is in a pane's list. */
export interface Cursor {
  readonly index: number;
  /** The first row in view. */
  readonly top: number;
  /** The `order` of the selected row, which the cursor stays on while others come and go. */
  readonly on?: number;
  readonly filter: Filter;
}

/** What was last read from the project. */
export interface Data {
  readonly project: Project;
  readonly status: Status;
  readonly sessions: readonly Session[];
  /** The place in the log of the newest request. */
  readonly lastAsked: number;
  /** The rows in view. */
  readonly list: List;
  /** The selected or opened item. */
  readonly subject?: Inspection;
  /** The selected or opened request, if it is no item's stage. */
  readonly ask?: Ask;
  /** What a pane that is not a list shows. */
  readonly page?: Document;
  readonly criteria?: Criteria;
  readonly comparison?: Comparison;
  /** Of the branch of a SPEC that has come to rest. */
  readonly diff?: Diff;
  readonly types: readonly string[];
}

/** A request as it was on screen, with what a confirmation says of it. */
export interface Pending extends Pick<Ask, 'id' | 'title' | 'cautions'> {
  /** A draft has them, and any other request an `effect`. */
  readonly destinations?: readonly string[];
  readonly effect?: string;
  readonly isPlan?: boolean;
}

interface Opened {
  readonly item?: number;
  readonly ask?: string;
  readonly section: SectionName;
  readonly pair?: VersionPair;
}

/** Known even when the project cannot be opened, which is all that the kill switch needs. */
export type Place = Pick<Project, 'root' | 'env'>;

/** All that a frame is drawn from. */
export interface State {
  readonly size: Area;
  readonly now: number;
  readonly place: Place;
  readonly killed?: Kill;
  /** A sentence that stays on screen. */
  readonly hint?: string;
  readonly pane: PaneName;
  readonly cursors: Readonly<Partial<Record<PaneName, Cursor>>>;
  /** The item or the request that fills the screen. */
  readonly opened?: Opened;
  /** It covers everything else: the list of keys, or a replay. */
  readonly sheet?: {
    readonly document: Document;
    readonly returnTo: Position;
    readonly title: string;
    /** Aborted when the sheet is left. */
    readonly work?: AbortController;
  };
  /** Of the sheet, the opened item or the detail beside the list, whichever is showing. */
  readonly scroll: Position;
  /** The paragraph that was last jumped to. */
  readonly landmark?: number;
  /** Requests that are answered together. */
  readonly marks: readonly Pending[];
  readonly lastDiscarded?: Item;
  /** When the selected row was last taken from under the cursor by someone else. */
  readonly displacedAt?: number;
  readonly prompt?: Prompt;
  /** The outcome of the last key. */
  readonly message?: { readonly text: string; readonly tone: Tone };
  readonly data?: Data;
  /** Why the project cannot be shown. There is then no data. */
  readonly fault?: unknown;
  /** Why this console's own runner stopped. */
  readonly runnerFault?: string;
}

/** What an action can reach. */
export interface Controls {
  readonly state: () => State;
  /** What is on screen, with the message that the key being handled has since cleared. */
  readonly shown: () => State;
  readonly set: (change: Partial<State>) => void;
  /** For work that goes on after its key: the change takes its turn among the keys, and is drawn. */
  readonly later: (change: (state: State) => Partial<State>) => void;
  /** Gives the terminal to another program until `run` ends. */
  readonly handOver: <T>(run: () => Promise<T>) => Promise<T>;
  readonly quit: () => void;
}

export type Action = (controls: Controls) => void | Promise<void>;

export const cursorOf = ({ cursors, pane }: State): Cursor =>
  cursors[pane] ?? { index: 0, top: 0, filter: {} };

export const withCursor = (state: State, change: Partial<Cursor>): Pick<State, 'cursors'> => ({
  cursors: { ...state.cursors, [state.pane]: { ...cursorOf(state), ...change } },
});

export const selectedRow = (state: State) =>
  state.data?.list.rows[cursorOf(state).index - cursorOf(state).top];

/** What a key would act on: an item at its turn, or a request that is no item's stage. */
export function targetOf({ data }: State): { id?: number | string; turn?: number; request?: string } {
  if (data?.ask) return { id: data.ask.id, request: data.ask.id };
  const item = data?.subject?.item;
  return { id: item?.id, turn: item?.turn, request: item?.request?.id };
}
