// What an item's past says about its current bytes.
import type { Finding } from './finding.ts';
import { type Basis, currentVersion, type Item, type Offer } from './item.ts';

export const findingKey = ({ item, message, quote, line }: Finding): string =>
  JSON.stringify([item, message, quote, line]);

export function unwaived(item: Item, findings: readonly Finding[]): Finding[] {
  const { content } = currentVersion(item);
  const waived = new Set(item.waivers.filter(each => each.content === content).map(each => each.finding));
  return findings.filter(finding => !waived.has(findingKey(finding)));
}

/** What this judge has already held against the current bytes; with no judge, what a person has. */
export function objectionsOf(item: Item, judge: string | undefined): Finding[] {
  const { content } = currentVersion(item);
  return item.objections
    .filter(objection => objection.content === content && objection.judge === judge)
    .flatMap(objection => objection.findings);
}

export const sameBasis = (a: Basis | undefined, b: Basis): boolean =>
  a?.content === b.content && a.judge === b.judge;

/** The reasons in the item's own past for which a person approves it at every tier. */
export function cautionsOf(item: Item, basis: Basis): string[] {
  // A FAIL that a person overrode was not argued away, so it casts no doubt.
  const overridden = objectionsOf(item, basis.judge).length > 0;
  const cautions = [
    item.rejected && 'It was rejected once.',
    item.additions.length > 0 &&
      `A repair added what is in neither the draft nor the facts: ${item.additions.join(', ')}`,
    item.doubted.includes(basis.content) && !overridden && 'An earlier reply said FAIL of these same bytes.',
  ];
  return cautions.filter(caution => caution !== false);
}

export const covers = (approval: Offer | undefined, offer: Offer): boolean =>
  approval !== undefined &&
  sameBasis(approval, offer) &&
  approval.destinations.join('\n') === offer.destinations.join('\n') &&
  JSON.stringify(approval.texts) === JSON.stringify(offer.texts) &&
  offer.cautions.every(caution => approval.cautions.includes(caution));
