// Moving about: rows, panes, sections and scrolling. None of it changes the project.
import { endOf, type Position, scrolled, start } from '../draw/document.ts';
import { layoutOf } from '../layout.ts';
import { type PaneName, paneNames, panes } from '../panes.ts';
import {
  type Action,
  type Controls,
  cursorOf,
  type State,
  selectedRow,
  targetOf,
  withCursor,
} from '../state.ts';
import { documentOf, sectionNames } from '../views/sections.ts';
import { isFiltered } from './filter.ts';

const fromStart = { scroll: start, landmark: undefined };
const backward = new Set(['shift-tab', 'left', '[', '{', 'K', 'N', 'ctrl-u']);
const directionOf = (key: string) => (backward.has(key) ? -1 : 1);

const beside = <T>(all: readonly T[], one: T, key: string): T =>
  all.at((all.indexOf(one) + directionOf(key)) % all.length) ?? one;

const isListing = (state: State) => layoutOf(state).list !== undefined;
export const hasDetail = (state: State) => layoutOf(state).detail !== undefined;
export const isInPane = (state: State) => Boolean(state.data && !state.opened && !state.sheet);
const isOpened = (state: State) => Boolean(state.opened && state.data && !state.sheet);
export const hasSections = (state: State) => isOpened(state) && state.opened?.item !== undefined;
export const canOpen = (state: State) => isListing(state) && targetOf(state).id !== undefined;
export const isComparing = (state: State) =>
  isOpened(state) && state.data?.comparison !== undefined && versionsOf(state) > 1;
export const hasLandmarks = (state: State) =>
  isOpened(state) && documentOf(state).some(each => each.landmark);
export const canGoBack = (state: State) =>
  Boolean(state.data && (state.sheet || state.opened || state.marks.length > 0 || isFiltered(state)));

const versionsOf = (state: State) => state.data?.subject?.item.versions.length ?? 0;

/** Reading a row's detail picks that row, so that the cursor no longer follows the top of the list. */
function scrollTo({ state, set }: Controls, scroll: Position, landmark?: number) {
  const isFollowing = cursorOf(state()).on === undefined && isListing(state());
  set({ scroll, landmark, ...(isFollowing ? withCursor(state(), { on: selectedRow(state())?.order }) : {}) });
}

function scrollBy(controls: Controls, rows: (height: number) => number) {
  const state = controls.state();
  const { detail } = layoutOf(state);
  if (!detail) return;
  const document = documentOf(state);
  const from = scrolled(document, detail, state.scroll, 0);
  scrollTo(controls, scrolled(document, detail, from, rows(detail.height)));
}

function select({ state, set }: Controls, wanted: number) {
  const { data } = state();
  const { top, index: from } = cursorOf(state());
  const index = Math.max(0, Math.min(wanted, (data?.list.total ?? 0) - 1));
  const on = data?.list.rows[index - top]?.order;
  set({ ...withCursor(state(), { index, on }), ...(index === from ? {} : fromStart) });
}

function step(controls: Controls, rows: (height: number) => number) {
  const { list } = layoutOf(controls.state());
  if (list) select(controls, cursorOf(controls.state()).index + rows(list.height));
  else scrollBy(controls, rows);
}

export const by =
  (rows: number): Action =>
  controls =>
    step(controls, () => rows);
export const byPage =
  (pages: number): Action =>
  controls =>
    step(controls, height => pages * Math.max(1, height - 1));
export const scrollLine = (controls: Controls, key: string) => scrollBy(controls, () => directionOf(key));
export const scrollHalf = (controls: Controls, key: string) =>
  scrollBy(controls, height => directionOf(key) * Math.ceil(height / 2));

export const toTop: Action = ({ state, set }) =>
  set({ ...fromStart, ...(isListing(state()) ? withCursor(state(), { index: 0, on: undefined }) : {}) });

export const toBottom: Action = controls => {
  const { list, detail } = layoutOf(controls.state());
  if (list) select(controls, Infinity);
  else if (detail) scrollTo(controls, endOf(documentOf(controls.state()), detail));
};

/** A landmark comes into view with the lines before it, since a finding stands under the line that it quotes. */
export function jump(controls: Controls, key: string) {
  const state = controls.state();
  const { detail } = layoutOf(state);
  const document = documentOf(state);
  const from = state.landmark ?? state.scroll.paragraph;
  const places = document.flatMap((paragraph, at) => (paragraph.landmark ? [at] : []));
  const paragraph =
    directionOf(key) > 0
      ? (places.find(at => at > from) ?? places[0])
      : (places.findLast(at => at < from) ?? places.at(-1));
  if (paragraph === undefined || !detail) return;
  const context = document[paragraph]?.lead ? Math.floor(detail.height / 3) : 0;
  scrollTo(controls, scrolled(document, detail, { paragraph, row: 0 }, -context), paragraph);
}

const showPane = ({ set }: Controls, pane: PaneName) =>
  set({ pane, opened: undefined, sheet: undefined, lastDiscarded: undefined, ...fromStart });

export const nextPane = (controls: Controls, key: string) =>
  showPane(controls, beside(paneNames, controls.state().pane, key));

export const toPane = (controls: Controls, key: string) =>
  showPane(controls, paneNames[Number(key) - 1] ?? controls.state().pane);

export const open: Action = ({ state, set }) => {
  const row = selectedRow(state());
  const pane = panes[state().pane];
  if (!row || pane.view) return;
  const opened = { item: row.item, ask: row.ask, section: pane.opensAt };
  set({ opened, ...withCursor(state(), { on: row.order }), ...fromStart });
};

export function nextSection({ state, set }: Controls, key: string) {
  const { opened } = state();
  if (opened)
    set({ opened: { ...opened, section: beside(sectionNames, opened.section, key) }, ...fromStart });
}

const compare =
  (end: 'from' | 'to') =>
  ({ state, set }: Controls, key: string) => {
    const { opened, data } = state();
    if (!opened || !data?.comparison) return;
    const { from, to, [end]: number } = data.comparison;
    const moved = Math.max(1, Math.min(versionsOf(state()), number + directionOf(key)));
    set({ opened: { ...opened, pair: { from, to, [end]: moved } }, ...fromStart });
  };

export const compareFrom = compare('from');
export const compareTo = compare('to');

export const back: Action = ({ state, set }) => {
  const { sheet, opened, marks } = state();
  if (sheet) set({ sheet: undefined, scroll: sheet.returnTo });
  else if (opened) set({ opened: undefined, ...fromStart });
  else if (marks.length > 0) set({ marks: [] });
  else set(withCursor(state(), { filter: {} }));
};
