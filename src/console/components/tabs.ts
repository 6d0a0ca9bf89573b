// The line of panes. A name is whole or left out, never cut, and every pane keeps its number and its count.
import { type Line, lineWidth, span } from '../draw/line.ts';
import type { Tone } from '../draw/theme.ts';
import { paneNames, panes } from '../panes.ts';
import type { State } from '../state.ts';

interface Tab {
  readonly number: number;
  readonly name: string;
  readonly count: number;
  readonly countTone: Tone;
  readonly isCurrent: boolean;
}

const tabsOf = ({ pane, data }: State, names: 'full' | 'short'): Tab[] =>
  paneNames.map((each, at) => {
    const { title, shortTitle = title, needs, busy } = panes[each];
    return {
      number: at + 1,
      name: names === 'full' ? title : shortTitle,
      count: (data && (needs?.(data.status) ?? busy?.(data))) ?? 0,
      countTone: needs ? 'attention' : 'accent',
      isCurrent: each === pane,
    };
  });

/** With `gap` a space, a tab keeps its place whichever is current. */
const draw = (tabs: readonly Tab[], gap: ' ' | ''): Line =>
  tabs.flatMap(({ number, name, count, countTone, isCurrent }, at) => {
    const tone = isCurrent ? 'heading' : undefined;
    const isSpaced = gap === '' && (at > 0 || !isCurrent);
    return [
      span(isSpaced ? ' ' : ''),
      span(`${isCurrent ? '[' : gap}${`${number} ${name}`.trim()}`, tone),
      span(count > 0 ? `${gap}(${count})` : '', countTone),
      span(isCurrent ? ']' : gap, tone),
    ];
  });

export function tabLine(state: State): Line {
  const fits = (line: Line) => lineWidth(line) <= state.size.width;
  const full = tabsOf(state, 'full');
  const whole = [draw(full, ' '), draw(full, '')].find(fits);
  if (whole) return whole;

  let tabs = tabsOf(state, 'short');
  // Names go from the right, and those of panes with a count go last.
  const others = tabs.filter(({ isCurrent }) => !isCurrent).reverse();
  for (const spared of others.toSorted((a, b) => Math.sign(a.count) - Math.sign(b.count))) {
    if (fits(draw(tabs, ''))) break;
    tabs = tabs.map(tab => (tab === spared ? { ...tab, name: '' } : tab));
  }
  return draw(tabs, '');
}
