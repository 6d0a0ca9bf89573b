// Where each part of the screen goes. Keys and components both ask here, so they never disagree.
import { inConsole } from '../operator/next-steps.ts';
import { localTime } from '../text/local-time.ts';
import { type Area, type Document, paintAll, say } from './draw/document.ts';
import { clipped, span } from './draw/line.ts';
import type { Tone } from './draw/theme.ts';
import { panes } from './panes.ts';
import type { State } from './state.ts';

export const smallest: Area = { width: 40, height: 12 };
const narrowestWithDetail: Area = { width: 60, height: 16 };
const narrowestSideBySide = 140;
const headerHeight = 2;
export const footerHeight = 2;
/** A list's rule and its headings. */
const listTop = 2;

export const isTooSmall = ({ size }: State): boolean =>
  size.width < smallest.width || size.height < smallest.height;

function notices({ data, killed, hint, runnerFault }: State): Document {
  const note = (label: string, text: string | undefined, tone: Tone) =>
    text ? [{ lead: span(`${label}: `, tone), line: [span(inConsole(text))] }] : [];
  const { pauses = [], tier } = data?.status ?? {};
  return [
    ...note('Stopped', killed?.reason, 'bad'),
    ...note('Note', hint, 'accent'),
    ...note('The runner stopped', runnerFault, 'bad'),
    ...pauses.flatMap(({ reason, until }) =>
      note('Paused', until ? `Until ${localTime(until)}. ${reason}` : reason, 'attention'),
    ),
    ...note('Tier', tier?.warning ?? tier?.reason, 'attention'),
  ];
}

const banners = new WeakMap<State, string[]>();

/** What stands under the header for as long as it holds. */
export function bannerOf(state: State): string[] {
  const { width, height } = state.size;
  const lines = banners.get(state) ?? clipped(paintAll(notices(state), width), width, Math.floor(height / 3));
  banners.set(state, lines);
  return lines;
}

/** A message or a question, which stands over the foot of the body and takes a third of it at most. */
export function remarkOf(state: State, remark: State['message']): string[] {
  if (!remark) return [];
  const { width, height } = layoutOf(state).body;
  return clipped(
    paintAll([say(remark.text, remark.tone)], width),
    width,
    Math.max(1, Math.floor(height / 3)),
  );
}

export interface Layout {
  /** Between the header and the footer. */
  readonly body: Area;
  /** The rows, without their rule and headings. */
  readonly list?: Area;
  /** The text, without its rule. */
  readonly detail?: Area;
  readonly sideBySide?: boolean;
}

/** `rows` is how many the list has: a short list leaves more to the detail below it. */
export function layoutOf(state: State, rows = state.data?.list.total ?? 0): Layout {
  const { width } = state.size;
  const height = Math.max(3, state.size.height - headerHeight - bannerOf(state).length - footerHeight);
  const body = { width, height };
  const pane = panes[state.pane];
  if (state.sheet || state.opened || !state.data || pane.view)
    return { body, detail: { width, height: height - 1 } };
  if (rows === 0 || width < narrowestWithDetail.width || state.size.height < narrowestWithDetail.height)
    return { body, list: { width, height: height - listTop } };
  if (width >= narrowestSideBySide) {
    const left = Math.floor(width * 0.46);
    const detail = { width: width - left - 1, height: height - 1 };
    return { body, list: { width: left, height: height - listTop }, detail, sideBySide: true };
  }
  const shown = Math.min(rows, Math.max(2, Math.floor((height - listTop) * pane.share)));
  return { body, list: { width, height: shown }, detail: { width, height: height - listTop - shown - 1 } };
}
