import { isFiltered } from '../actions/filter.ts';
import { type Area, blank, paintAll, say } from '../draw/document.ts';
import { filled, type Line, lineWidth, paint, rule, span } from '../draw/line.ts';
import type { ListPane } from '../panes.ts';
import { cursorOf, type Data, type State } from '../state.ts';

/** What a rule's own marks and its count of rows may take. */
const ruleMargin = 22;

function titleOf(state: State, pane: ListPane, { status }: Data, width: number): Line {
  const { text, stage, type } = cursorOf(state).filter;
  const marked = state.pane === 'inbox' && state.marks.length > 0 && `${state.marks.length} marked`;
  const parts = [text && `/${text}`, stage && `stage: ${stage}`, type && `type: ${type}`, marked];
  const notes = parts.flatMap(part => (part ? [span(' · ', 'faint'), span(part, 'attention')] : []));
  const title = [span(pane.rowsAre, 'strong'), ...notes];
  const totals = isFiltered(state) ? undefined : pane.totals?.(status, width - lineWidth(title) - ruleMargin);
  return [...title, ...(totals ?? [])];
}

/** A pane's rule, headings and rows. */
export function listLines(state: State, pane: ListPane, data: Data, { width, height }: Area): string[] {
  const { list, status } = data;
  const title = titleOf(state, pane, data, width);
  if (list.total === 0) {
    const text = isFiltered(state) ? 'Nothing matches. Esc clears the filter.' : pane.empty;
    return filled([rule(title, width), ...paintAll([blank, say(text)], width)], width, height + 2);
  }
  const { index, top } = cursorOf(state);
  const digits = Math.max(2, ...list.rows.map(({ item, request }) => String(request ?? item ?? '').length));
  const context = { status, now: state.now, width: width - 4, digits };
  const rows = list.rows.map((row, at) => {
    const isSelected = top + at === index;
    const isMarked = state.pane === 'inbox' && state.marks.some(({ id }) => id === row.request);
    const line = [
      span(isSelected ? ' >' : '  '),
      span(isMarked ? '*' : ' ', 'attention'),
      ...row.draw(context),
    ];
    return `${paint(line, width - 1, isSelected ? 'selected' : undefined)} `;
  });
  return [
    rule(title, width, `${index + 1} of ${list.total}${list.more ? '+' : ''}`),
    paint([span('   '), ...pane.headings(context)], width, 'faint'),
    ...filled(rows, width, height),
  ];
}
