/** A stretch of text, by its offsets. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** By where they start, the longest first. */
export const inOrder = (a: Span, b: Span): number => a.from - b.from || b.to - a.to;

export const spanOf = (match: RegExpExecArray): Span => ({
  from: match.index,
  to: match.index + match[0].length,
});

/** `matchAll` copies its pattern, which costs more than a search that finds nothing, as most do. */
export const matchesOf = (text: string, pattern: RegExp): RegExpExecArray[] =>
  text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)];

export const spansOf = (text: string, pattern: RegExp): Span[] => matchesOf(text, pattern).map(spanOf);

/**
 * Each stretch from an opener to its closer. An opener that is never closed is only text, and costs one
 * search however often it comes.
 */
export function enclosed(text: string, openers: RegExp, closerOf: (opener: RegExpExecArray) => string) {
  const spans: Span[] = [];
  const absent = new Set<string>();
  for (const opener of matchesOf(text, openers)) {
    const source = closerOf(opener);
    if (opener.index < (spans.at(-1)?.to ?? 0) || absent.has(source)) continue;
    const closer = new RegExp(source, 'gi');
    closer.lastIndex = spanOf(opener).to;
    if (closer.test(text)) spans.push({ from: opener.index, to: closer.lastIndex });
    else absent.add(source);
  }
  return spans;
}

/** The text with each span written over. Where spans overlap, the one that starts first wins. */
export function rewrite<S extends Span>(text: string, spans: readonly S[], by: (span: S) => string): string {
  let result = '';
  let done = 0;
  for (const span of spans.toSorted(inOrder)) {
    if (span.to <= done) continue;
    if (span.from < done) result += by({ ...span, from: done });
    else result += text.slice(done, span.from) + by(span);
    done = span.to;
  }
  return result + text.slice(done);
}

/** The text with each span filled with one character, so that every offset still holds. */
export const cover = (text: string, spans: readonly Span[], filler: string): string =>
  rewrite(text, spans, ({ from, to }) => filler.repeat(to - from));

/** How many of these ascending numbers are at most the limit. */
export function countUpTo(sorted: readonly number[], limit: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? limit) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A quick test of whether a span lies wholly inside one of these. */
export function within(spans: readonly Span[]): (span: Span) => boolean {
  const sorted = spans.toSorted(inOrder);
  const starts = sorted.map(({ from }) => from);
  const reach: number[] = [];
  for (const { to } of sorted) reach.push(Math.max(to, reach.at(-1) ?? 0));
  return ({ from, to }) => (reach[countUpTo(starts, from) - 1] ?? -1) >= to;
}
