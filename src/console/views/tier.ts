import { surfaceNames, tierMeanings } from '../../policy/tier-words.ts';
import { surfaces, type Tier, tiers } from '../../policy/tiers.ts';
import { tierSources } from '../../project/read-tier.ts';
import { blank, type Document, type Paragraph, say } from '../draw/document.ts';
import { cell, span } from '../draw/line.ts';
import type { Data } from '../state.ts';

const nameWidth = 20;

export function tierView({ status }: Data): Document {
  const { tier, requested, source, reason, warning } = status.tier;
  const row = (name: string, textOf: (each: Tier) => string): Paragraph => ({
    line: [
      cell(name, nameWidth, 'faint'),
      ...tiers.map(each =>
        cell(textOf(each), Math.max(each.length + 2, 11), each === tier ? 'heading' : undefined),
      ),
    ],
  });
  const asked = requested === tier ? 'from' : `though ${requested} is asked for by`;
  return [
    { line: [span('In force: '), span(tier, 'heading'), span(`, ${asked} ${tierSources[source]}`)] },
    ...[reason, warning].flatMap(text => (text ? [say(text, 'attention')] : [])),
    ...status.runners
      .filter(runner => runner.tier !== tier)
      .map(runner =>
        say(`The runner with pid ${runner.pid} on ${runner.host} runs as ${runner.tier}.`, 'attention'),
      ),
    blank,
    row('', each => (each === tier ? `[${each}]` : each)),
    ...surfaceNames.map(([surface, name]) => row(name, each => surfaces[each][surface])),
    blank,
    ...tiers.map(each => ({ lead: cell(each, 16, 'strong'), line: [span(tierMeanings[each])] })),
    say('The deny and ask rules are the same at every tier.', 'faint'),
  ];
}
