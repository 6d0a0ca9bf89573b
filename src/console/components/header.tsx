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

interface Fit {
  /** How much of their names the other panes keep. */
  readonly letters: number;
  /** One space between tabs, and none before the others' counts. */
  readonly isTight?: boolean;
  /** A pane that needs a person is the last to lose its name. */
  readonly cutsNeedy?: boolean;
}

const fits: readonly Fit[] = [
  { letters: Infinity },
  { letters: Infinity, isTight: true },
  { letters: 5, isTight: true },
  ...[5, 4, 3].map(letters => ({ letters, isTight: true, cutsNeedy: true })),
];

function tabs({ pane, data }: State, { letters, isTight, cutsNeedy }: Fit): Line {
  return paneNames.flatMap((name, at) => {
    const { title, needs, busy } = panes[name];
    const count = data && (needs?.(data.status) ?? busy?.(data));
    const isCurrent = name === pane;
    const tone = isCurrent ? 'heading' : undefined;
    const isWhole = isCurrent || (needs && count && !cutsNeedy);
    const label = `${at + 1} ${isWhole ? title : title.slice(0, letters)}`.trim();
    const gap = isTight ? '' : ' ';
    return [
      span(isTight && (at > 0 || !isCurrent) ? ' ' : ''),
      span(`${isCurrent ? '[' : gap}${label}`, tone),
      span(count ? `${isCurrent ? ' ' : gap}(${count})` : '', needs ? 'attention' : 'accent'),
      span(isCurrent ? ']' : gap, tone),
    ];
  });
}

function fittingTabs(state: State): Line {
  const fit = fits.find(each => lineWidth(tabs(state, each)) <= state.size.width);
  return tabs(state, fit ?? { letters: 0, isTight: true, cutsNeedy: true });
}

export function Header({ state }: { readonly state: State }) {
  const { width } = state.size;
  const name = [span(' moai ', 'heading'), span(basename(state.place.root), 'strong')];
  const full = vitals(state, false);
  const right = lineWidth(full) + Math.min(lineWidth(name), leastName) <= width ? full : vitals(state, true);
  const lines = [spread(name, right, width), paint(fittingTabs(state), width)];
  return <Lines lines={[...lines, ...bannerOf(state)]} />;
}
