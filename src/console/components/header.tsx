import type { Status } from '../../operator/status.ts';
import { stages } from '../../pipeline/item.ts';
import { dollars } from '../../text/dollars.ts';
import { joined, type Line, lineWidth, span, spread } from '../draw/line.ts';
import { stageTones, type Tone } from '../draw/theme.ts';
import { bannerOf } from '../layout.ts';
import { type PaneName, paneNames, panes } from '../panes.ts';
import type { State } from '../state.ts';
import { Lines } from './lines.tsx';

const dot = span(' · ', 'faint');

const runnerTones: Readonly<Record<Status['runner'], Tone | undefined>> = {
  working: 'accent',
  idle: undefined,
  paused: 'attention',
  none: 'bad',
};

function vitals({ tier, runner, runners, spentTodayUsd }: Status, isTerse: boolean): Line {
  const other = runners.find(each => each.tier !== tier.tier);
  const parts = [
    [span(tier.tier, 'strong'), span(other ? ` (runner: ${other.tier})` : '', 'attention')],
    [span(isTerse ? '' : 'runner: ', 'faint'), span(runner, runnerTones[runner])],
    [span(dollars(spentTodayUsd)), span(isTerse ? '' : ' today', 'faint')],
  ];
  return [span(' '), ...joined(parts, dot), span(' ')];
}

function tabs(current: PaneName, status: Status | undefined, isTerse: boolean): Line {
  return paneNames.flatMap((name, at) => {
    const { title, needs } = panes[name];
    const count = status && needs?.(status);
    const isCurrent = name === current;
    const tone = isCurrent ? 'heading' : undefined;
    return [
      span(`${isCurrent ? '[' : ' '}${at + 1}${isTerse && !isCurrent ? '' : ` ${title}`}`, tone),
      span(count ? ` (${count})` : '', 'attention'),
      span(isCurrent ? '] ' : '  ', tone),
    ];
  });
}

function stageCounts(status: Status, room: number): Line {
  const count = (stage: (typeof stages)[number]) => [
    span(`${status.stages[stage]} ${stage}`, stageTones[stage]),
  ];
  const present = stages.filter(stage => status.stages[stage] > 0);
  const choices = [present, present.filter(stage => stage === 'published')];
  return (
    choices
      .map(shown => [...joined(shown.map(count), dot), span(' ')])
      .find(line => lineWidth(line) <= room) ?? []
  );
}

export function Header({ state }: { readonly state: State }) {
  const { width } = state.size;
  const status = state.data?.status;
  const name = [span(' moai ', 'heading'), span(status?.project ?? '', 'strong')];
  const full = tabs(state.pane, status, false);
  const left = lineWidth(full) > width ? tabs(state.pane, status, true) : full;
  const lines = [
    spread(name, status ? vitals(status, width < 60) : [], width),
    spread(left, status ? stageCounts(status, width - lineWidth(left)) : [], width),
  ];
  return <Lines lines={[...lines, ...bannerOf(state)]} />;
}
