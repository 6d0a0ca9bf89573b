import { basename } from 'node:path';
import type { Status } from '../../operator/status.ts';
import { dollars } from '../../text/dollars.ts';
import { joined, type Line, lineWidth, paint, span, spread } from '../draw/line.ts';
import type { Tone } from '../draw/theme.ts';
import { bannerOf } from '../layout.ts';
import { paneNames, panes } from '../panes.ts';
import type { State } from '../state.ts';
import { Lines } from './lines.tsx';

const dot = span(' · ', 'faint');

/** The room that the project's name keeps before the words beside it are shortened. */
const leastName = 14;

const runnerTones: Readonly<Record<Status['runner'], Tone | undefined>> = {
  working: 'accent',
  idle: undefined,
  paused: 'attention',
  none: 'bad',
};

function vitals({ data, killed }: State, isTerse: boolean): Line {
  const killSwitch = [killed ? span('KILLED', 'bad') : span('! kill: off', 'faint')];
  if (!data) return [...killSwitch, span(' ')];
  const { tier, runner, runners, spentTodayUsd } = data.status;
  const other = runners.find(each => each.tier !== tier.tier);
  const parts = [
    [span(tier.tier, 'strong'), span(other ? ` (runner: ${other.tier})` : '', 'attention')],
    [span(isTerse ? '' : 'runner: ', 'faint'), span(runner, runnerTones[runner])],
    killSwitch,
    [span(dollars(spentTodayUsd)), span(isTerse ? '' : ' today', 'faint')],
  ];
  return [span(' '), ...joined(parts, dot), span(' ')];
}

/** `letters` is how much of their names the other panes keep. */
function tabs({ pane, data }: State, letters: number): Line {
  return paneNames.flatMap((name, at) => {
    const { title, needs, busy } = panes[name];
    const count = data && (needs?.(data.status) ?? busy?.(data));
    const isCurrent = name === pane;
    const tone = isCurrent ? 'heading' : undefined;
    // A pane that needs a person is the last to lose its name.
    const isWhole = isCurrent || (needs && count && letters > 3);
    const label = `${at + 1} ${isWhole ? title : title.slice(0, letters)}`.trim();
    return [
      span(`${isCurrent ? '[' : ' '}${label}`, tone),
      span(count ? ` (${count})` : '', needs ? 'attention' : 'accent'),
      span(isCurrent ? ']' : ' ', tone),
    ];
  });
}

function fittingTabs(state: State): Line {
  const letters = [Infinity, 5, 4, 3].find(each => lineWidth(tabs(state, each)) <= state.size.width);
  return tabs(state, letters ?? 0);
}

export function Header({ state }: { readonly state: State }) {
  const { width } = state.size;
  const name = [span(' moai ', 'heading'), span(basename(state.place.root), 'strong')];
  const full = vitals(state, false);
  const right = lineWidth(full) + Math.min(lineWidth(name), leastName) <= width ? full : vitals(state, true);
  const lines = [spread(name, right, width), paint(fittingTabs(state), width)];
  return <Lines lines={[...lines, ...bannerOf(state)]} />;
}
