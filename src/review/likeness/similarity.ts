import { plainCase } from '../../text/fold.ts';
import { distinct, likeness, shareIn, smallest } from './hash-sets.ts';
import { bareLetters, hashRuns } from './shingles.ts';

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

function subjectsOf(plain: string): string[] {
  const counts = new Map<string, number>();
  for (const term of plain.match(terms) ?? []) counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const term of everyday) counts.delete(term);
  const timesOf = (term: string) => counts.get(term) ?? 0;
  const fewest = Uint32Array.from(counts.values()).sort().at(-subjectKeys) ?? 0;
  return [...counts.keys()]
    .filter(term => timesOf(term) >= fewest)
    .sort((a, b) => timesOf(b) - timesOf(a) || b.length - a.length || (a < b ? -1 : 1))
    .slice(0, subjectKeys);
}

function hashOfSubject(term: string): number {
  const codes = Uint16Array.from(`#${term}`, character => character.charCodeAt(0));
  return hashRuns(codes, 2 * codes.length + 1)[0] ?? 0;
}

/** A text, made ready for many comparisons. */
export interface Shingled {
  readonly plain: string;
  readonly letters: Uint16Array;
  /** By the width of a run, as they are asked for. */
  readonly shingles: Record<number, Uint32Array>;
}

export function shingled(prose: string): Shingled {
  const plain = plainCase(prose);
  return { plain, letters: bareLetters(plain), shingles: {} };
}

function shinglesAt({ letters, shingles }: Shingled, width: number): Uint32Array {
  shingles[width] ??= distinct(hashRuns(letters, width));
  return shingles[width];
}

/**
 * At most 32 keys to index a text under. Near-duplicates share many of the min-hash sketch's keys,
 * and texts on one subject tend to share a key of their most frequent terms.
 * Stored indexes hold these keys, so a change to how they are made is a change of the store's format.
 */
export function sketchOf(text: Shingled): string[] {
  const ofRuns = smallest(shinglesAt(text, sketch.width), sketch.keys);
  const ofSubjects = subjectsOf(text.plain).map(hashOfSubject);
  return [...new Set([...ofRuns, ...ofSubjects])].map(hash => hash.toString(16).padStart(8, '0'));
}

export const fingerprint = (prose: string): string[] => sketchOf(shingled(prose));

/** One changed word spoils every long run of a short post, and any two books share their short runs. */
function widthFor(length: number): number {
  if (length < 300) return 4;
  return length < 50_000 ? 8 : 16;
}

function sideBySide(a: Shingled, b: Shingled): [Uint32Array, Uint32Array] {
  const width = widthFor(Math.max(a.letters.length, b.letters.length));
  return [shinglesAt(a, width), shinglesAt(b, width)];
}

/** From 0 to 1, whatever the width, case, punctuation or order. A text with no words is like nothing. */
export const similarity = (draft: Shingled, other: Shingled): number => likeness(...sideBySide(draft, other));

/** Whether more than half of a revision is text that the earlier version did not have. */
export function isMostlyNew(before: string, after: string): boolean {
  const [earlier, later] = sideBySide(shingled(before), shingled(after));
  return later.length > 0 && shareIn(later, earlier) < 0.5;
}
