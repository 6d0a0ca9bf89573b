// The figures in words and charts, the same on the command line and in the console.
import type { Rate, Stats } from '../pipeline/stats.ts';
import { age } from '../text/age.ts';
import { bar, columns } from '../text/chart.ts';
import { dollars } from '../text/dollars.ts';
import { harmlessLine } from '../text/harmless.ts';
import { plural } from '../text/plural.ts';
import { pad } from '../text/width.ts';

export interface StatsLine {
  /** The figure's name, or blanks as wide. */
  readonly label: string;
  readonly text: string;
  readonly isChart?: boolean;
}

const labelWidth = 22;
const failingShown = 5;
const line = (label: string, text: string, isChart = false): StatsLine => ({
  label: pad(label, labelWidth),
  text,
  isChart,
});
const gap: StatsLine = { label: '', text: '' };

/** Never 0% or 100% by rounding alone. */
function percent(share: number): string {
  const isPart = share > 0 && share < 1;
  return `${isPart ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;
}

const outOf = ({ passed, of }: Rate, noun: string) =>
  `${percent(passed / of)}, ${passed} of ${plural(of, noun)}`;

const length = (ms: number) => (ms < 60_000 ? `${Math.floor(ms / 1000)}s` : age(ms));

function passLines({ firstPass, trend, periodDays, days }: Stats, isNarrow: boolean): StatsLine[] {
  const label = 'First-time pass rate';
  if (firstPass.of === 0) return [line(label, 'No draft had its first review.')];
  const figure = line(label, outOf(firstPass, 'draft'));
  if (isNarrow || trend.filter(({ of }) => of > 0).length < 2) return [figure];
  const scale = ['100% ┤', '     │', '  0% ┤'];
  const rows = columns(
    trend.map(({ rate }) => rate),
    scale.length,
  );
  const axis = `${days}d ago `.padEnd(trend.length * 3 - 4);
  return [
    figure,
    ...rows.map((row, at) => line(`${scale[at]}`.padStart(labelWidth - 1), row, true)),
    line(`  ${plural(periodDays, 'day')} a column`, `${axis}now`),
  ];
}

function failingLines({ failing }: Stats, isNarrow: boolean): StatsLine[] {
  const [worst] = failing;
  if (!worst) return [line('Fails most', 'No rubric item failed.')];
  const rest = failing.length > failingShown ? ` (${failingShown} of ${failing.length})` : '';
  return [
    line('Fails most', `Rubric items by the drafts that failed them${rest}`),
    ...failing
      .slice(0, failingShown)
      .map(({ item, drafts }) =>
        line(
          pad(`  ${harmlessLine(item)}`, labelWidth - 1),
          `${bar(drafts / worst.drafts, isNarrow ? 10 : 30).trimEnd()} ${drafts}`,
          true,
        ),
      ),
  ];
}

function costText({ usd, published, perPublishedUsd }: Stats['cost']): string {
  if (perPublishedUsd !== null)
    return `${dollars(perPublishedUsd)}, from ${dollars(usd)} spent and ${published} published`;
  return usd > 0
    ? `Nothing was published, and ${dollars(usd)} was spent.`
    : 'Nothing was published or spent.';
}

function waitingLines({ closed, medianMs, longestMs, totalMs, open, oldestOpenMs }: Stats['waiting']) {
  const past =
    medianMs === null || longestMs === null
      ? []
      : [
          `median ${length(medianMs)}, longest ${length(longestMs)}, ${length(totalMs)} over ${plural(closed, 'request')}`,
        ];
  const present =
    oldestOpenMs === null ? [] : [`${open} waiting now, the oldest for ${length(oldestOpenMs)}`];
  const [first = 'Nothing waited.', ...more] = [...past, ...present];
  return [line('Waiting for a person', first), ...more.map(text => line('', text))];
}

/** A narrow screen gets shorter bars, and no trend. */
export function statsLines(stats: Stats, isNarrow = false): StatsLine[] {
  const { days, type, firstPass, failing, repairs, cost, waiting } = stats;
  const period = `${days === 1 ? 'day' : `${days} days`}${type ? `, for ${type}` : ''}`;
  const counts = [
    firstPass.of,
    failing.length,
    repairs.of,
    cost.usd,
    cost.published,
    waiting.closed,
    waiting.open,
  ];
  if (!counts.some(Boolean))
    return [{ label: '', text: `Nothing was reviewed in the last ${period}. Run "moai submit FILE".` }];
  return [
    { label: '', text: `In the last ${period}:` },
    ...passLines(stats, isNarrow),
    gap,
    ...failingLines(stats, isNarrow),
    gap,
    line('Repairs that worked', repairs.of > 0 ? outOf(repairs, 'repair') : 'No repair was reviewed.'),
    line('Cost per published', costText(cost)),
    ...waitingLines(waiting),
  ];
}
