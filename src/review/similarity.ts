import { bareLetters, hashRun, likeness, shareIn, shinglesOf, smallestShingles } from './shingles.ts';

/** Two texts whose similarity is at least this are near-duplicates. */
export const nearDuplicate = 0.65;

const sketch = { width: 8, keys: 24 };
const subjectKeys = 8;

/** Runs that can name a subject: in Japanese, those without hiragana. */
const terms = /[a-zà-ÿа-я][a-zà-ÿа-я\d]{2,}|[ァ-ヺー]{3,}|[一-鿿]{2,}|[가-힣]{2,}/g;
const everyday = new Set(
  `about after all also and any are because been before being but can could did does don each first for from
  get had has have here how into its just let like make many more most need new not now one only other our out
  over see should some such than that the their them then there these they this those time two use used using
  very want was way were what when where which while who why will with would you your
  以下 今回 場合 必要 記事 自分 使用 利用 方法 確認 可能 紹介`.split(/\s+/),
);

function subjectsOf(prose: string): string[] {
  const counts = new Map<string, number>();
  for (const term of prose.normalize('NFKC').toLowerCase().match(terms) ?? []) {
    counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return [...counts]
    .filter(([term]) => !everyday.has(term))
    .sort(([a, timesA], [b, timesB]) => timesB - timesA || b.length - a.length || (a < b ? -1 : 1))
    .slice(0, subjectKeys)
    .map(([term]) => term);
}

/**
 * At most 32 keys to index a text under. Near-duplicates share many of the min-hash sketch's keys,
 * and texts on one subject tend to share a key of their most frequent terms.
 * Stored indexes hold these keys, so a change to how they are made is a change of the store's format.
 */
export function fingerprint(prose: string): string[] {
  const smallest = smallestShingles(bareLetters(prose), sketch.width, sketch.keys);
  const subjects = subjectsOf(prose).map(term => hashRun(`#${term}`, 0, Infinity).hash);
  return [...new Set([...smallest, ...subjects])].map(hash => hash.toString(16).padStart(8, '0'));
}

/** One changed word spoils every long run of a short post, and any two books share their short runs. */
function widthFor(length: number): number {
  if (length < 300) return 4;
  return length < 50_000 ? 8 : 16;
}

/** The shingles of a text beside those of another. The first text's are worked out once for all others. */
function shinglesBeside(text: string): (other: string) => [Uint32Array, Uint32Array] {
  let letters: string | undefined;
  const byWidth: Record<number, Uint32Array> = {};
  return other => {
    letters ??= bareLetters(text);
    const others = bareLetters(other);
    const width = widthFor(Math.max(letters.length, others.length));
    byWidth[width] ??= shinglesOf(letters, width);
    return [byWidth[width], shinglesOf(others, width)];
  };
}

/** From 0 to 1, whatever the width, case, punctuation or order. A text with no words is like nothing. */
export function similarityTo(text: string): (other: string) => number {
  const beside = shinglesBeside(text);
  return other => likeness(...beside(other));
}

/** Whether more than half of a revision is text that the earlier version did not have. */
export function isMostlyNew(before: string, after: string): boolean {
  const [earlier, later] = shinglesBeside(before)(after);
  return later.length > 0 && shareIn(later, earlier) < 0.5;
}
