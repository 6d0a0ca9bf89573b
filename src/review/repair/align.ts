import { diffArrays } from 'diff';
import { likeness } from '../likeness/hash-sets.ts';
import { shinglesOf } from '../likeness/shingles.ts';
import type { Paragraph } from './paragraphs.ts';

/** Old paragraphs, and the new ones that stand in their place. One of each is a paragraph and its edit. */
export interface Stretch {
  readonly before: readonly Paragraph[];
  readonly after: readonly Paragraph[];
}

type Pair = { readonly old: number; readonly now: number; readonly score: number };

// These bound the time. Past them less is paired, and what cannot be paired is left as it was.
const maxEditLength = 1000;
const maxPaired = 20_000;
const reach = 20;

/** With less in common than this, one paragraph is not an edit of another. */
const leastLikeness = 0.3;

const runs = (text: string) => shinglesOf(text, 4);

/** For each old paragraph, the most similar new one nearby. */
function candidates({ before, after }: Stretch): Pair[] {
  if (before.length === 0 || before.length + after.length > maxPaired) return [];
  const edits = after.map(({ text }) => runs(text));
  return before.flatMap(({ text }, old) => {
    const own = runs(text);
    const expected = Math.floor((old * after.length) / before.length);
    const first = Math.max(expected - reach, 0);
    const [best] = edits
      .slice(first, expected + reach)
      .map((edit, step) => ({ old, now: first + step, score: likeness(own, edit) }))
      .sort((a, b) => b.score - a.score || Math.abs(a.now - expected) - Math.abs(b.now - expected));
    return best && best.score >= leastLikeness ? [best] : [];
  });
}

/** The best pairs that keep the order of both texts. */
function inOrder(pairs: readonly Pair[]): Pair[] {
  const kept: Pair[] = [];
  for (const pair of pairs.toSorted((a, b) => b.score - a.score)) {
    const place = kept.findLastIndex(({ old }) => old < pair.old) + 1;
    const fits = (kept[place - 1]?.now ?? -1) < pair.now && pair.now < (kept[place]?.now ?? Infinity);
    if (fits) kept.splice(place, 0, pair);
  }
  return kept;
}

const oneByOne = ({ before, after }: Stretch): Stretch[] =>
  before.map((paragraph, place) => ({ before: [paragraph], after: after.slice(place, place + 1) }));

/** Paragraphs with nothing in common can be paired only by their places. */
const byPlace = (stretch: Stretch) =>
  stretch.before.length === stretch.after.length ? oneByOne(stretch) : [stretch];

function byLikeness(stretch: Stretch): Stretch[] {
  const { before, after } = stretch;
  const end = { old: before.length, now: after.length };
  return [...inOrder(candidates(stretch)), end].flatMap(({ old, now }, place, pairs) => {
    const last = pairs[place - 1] ?? { old: -1, now: -1 };
    return [
      ...byPlace({ before: before.slice(last.old + 1, old), after: after.slice(last.now + 1, now) }),
      ...oneByOne({ before: before.slice(old, old + 1), after: after.slice(now, now + 1) }),
    ];
  });
}

/** Both texts, cut into stretches that answer to each other. */
export function align(before: readonly Paragraph[], after: readonly Paragraph[]): Stretch[] {
  const keys = (paragraphs: readonly Paragraph[]) => paragraphs.map(({ text }) => text.replace(/\s+/g, ''));
  const stretches: Stretch[][] = [];
  let [old, now, oldDone, nowDone] = [0, 0, 0, 0];
  const takeUpTo = () => {
    const stretch = { before: before.slice(oldDone, old), after: after.slice(nowDone, now) };
    [oldDone, nowDone] = [old, now];
    return stretch;
  };
  for (const { added, removed, count } of diffArrays(keys(before), keys(after), { maxEditLength }) ?? []) {
    const isSame = !added && !removed;
    if (isSame) stretches.push(byLikeness(takeUpTo()));
    if (!added) old += count;
    if (!removed) now += count;
    if (isSame) stretches.push(oneByOne(takeUpTo()));
  }
  [old, now] = [before.length, after.length];
  return [...stretches, byLikeness(takeUpTo())].flat();
}
