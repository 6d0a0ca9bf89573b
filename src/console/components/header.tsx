import { basename } from 'node:path';
import type { Status } from '../../operator/status.ts';
import { dollars } from '../../text/dollars.ts';
import { joined, type Line, lineWidth, paint, span, spread } from '../draw/line.ts';
import type { Tone } from '../draw/theme.ts';
import { bannerOf } from '../layout.ts';
import type { State } from '../state.ts';
import { Lines } from './lines.tsx';
import { tabLine } from './tabs.ts';

const dot = span(' · ', 'faint');

/** The room that the project's name keeps before the words beside it are shortened. */
const leastName = 14;

const runnerTones: Readonly<Record<Status['runner'], Tone | undefined>> = {
  working: 'accent',
  idle: undefined,
  paused: 'attention',
  none: 'bad',
};

/** What the first line leaves out as it narrows, in this order. The tier and a thrown kill switch always stay. */
const spared = ['today', 'runner:', 'kill: off', 'cost'] as const;

function vitals({ data, killed }: State, without: readonly (typeof spared)[number][]): Line {
  const optional = (name: (typeof spared)[number], line: Line) => (without.includes(name) ? [] : line);
  const killSwitch = killed ? [span('KILLED', 'bad')] : optional('kill: off', [span('! kill: off', 'faint')]);
  if (!data) return [...killSwitch, span(' ')];
  const { tier, runner, runners, spentTodayUsd } = data.status;
  const other = runners.find(each => each.tier !== tier.tier);
  const parts = [
    [span(tier.tier, 'strong'), span(other ? ` (runner: ${other.tier})` : '', 'attention')],
    [...optional('runner:', [span('runner: ', 'faint')]), span(runner, runnerTones[runner])],
    killSwitch,
    optional('cost', [span(dollars(spentTodayUsd)), ...optional('today', [span(' today', 'faint')])]),
  ].filter(part => part.length > 0);
  return [span(' '), ...joined(parts, dot), span(' ')];
}

function fittingVitals(state: State, room: number): Line {
  const choices = spared.map((_, at) => vitals(state, spared.slice(0, at)));
  return choices.find(line => lineWidth(line) <= room) ?? vitals(state, spared);
}

export function Header({ state }: { readonly state: State }) {
  const { width } = state.size;
  const name = [span(' moai ', 'heading'), span(basename(state.place.root), 'strong')];
  const right = fittingVitals(state, width - Math.min(lineWidth(name), leastName));
  const lines = [spread(name, right, width), paint(tabLine(state), width)];
  return <Lines lines={[...lines, ...bannerOf(state)]} />;
}
