import { inConsole } from '../../operator/next-steps.ts';
import { surfaceNames, tierMeanings } from '../../policy/tier-words.ts';
import { surfaces, type Tier, tiers } from '../../policy/tiers.ts';
import { tierSources } from '../../project/read-tier.ts';
import { blank, type Document, isNarrow, type Paragraph, say } from '../draw/document.ts';
import { cell, span } from '../draw/line.ts';
import type { Data } from '../state.ts';

const nameWidth = 20;

const marked = (tier: Tier, current: Tier) => (tier === current ? `[${tier}]` : tier);

function sideBySide(current: Tier): Document {
  const row = (name: string, textOf: (tier: Tier) => string): Paragraph => ({
    line: [
      cell(name, nameWidth, 'faint'),
      ...tiers.map(tier =>
        cell(textOf(tier), Math.max(tier.length + 2, 11), tier === current ? 'heading' : undefined),
      ),
    ],
  });
  return [
    row('', tier => marked(tier, current)),
    ...surfaceNames.map(([surface, name]) => row(name, tier => surfaces[tier][surface])),
    blank,
    ...tiers.map(tier => ({ lead: cell(tier, 16, 'strong'), line: [span(tierMeanings[tier])] })),
  ];
}

const stacked = (current: Tier): Document =>
  tiers.flatMap(tier => [
    say(marked(tier, current), tier === current ? 'heading' : 'strong'),
    say(tierMeanings[tier]),
    ...surfaceNames.map(([surface, name]) => ({
      line: [cell(name, nameWidth, 'faint'), span(surfaces[tier][surface])],
    })),
    blank,
  ]);

export function tierView({ status }: Data, width: number): Document {
  const { tier, requested, source, reason, warning } = status.tier;
  const asked = requested === tier ? 'from' : `though ${requested} is asked for by`;
  return [
    { line: [span('In force: '), span(tier, 'heading'), span(`, ${asked} ${tierSources[source]}`)] },
    ...[reason, warning].flatMap(text => (text ? [say(inConsole(text), 'attention')] : [])),
    ...status.runners
      .filter(runner => runner.tier !== tier)
      .map(runner =>
        say(`The runner with pid ${runner.pid} on ${runner.host} runs as ${runner.tier}.`, 'attention'),
      ),
    blank,
    ...(isNarrow(width) ? stacked(tier) : sideBySide(tier)),
    say('The deny and ask rules are the same at every tier.', 'faint'),
  ];
}
