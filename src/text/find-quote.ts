import { type Letters, lettersOf, withoutMarkup } from './letters.ts';

/** Offsets in the text that was searched. */
export interface Place {
  readonly start: number;
  readonly end: number;
}

const ellipsis = /[[(]?(?:\.{3,}|…+|‥+|・{3,})[\])]?|[(（[]中?略[)）\]]/;
/** What a critic puts around the words it quotes. */
const wrapping = /^[\s"'“”‘’「『`]{1,8}|[\s"'“”‘’」』`.,;。、]{1,8}$/g;
/** How many letters an ellipsis can stand for. */
const longestOmission = 1000;
/** A shorter quote must be of whole words: "AI" is not found in "said". */
const shortestFragment = 16;
const insideWord = /^[\p{Script=Latin}\p{Script=Cyrillic}\d]{2}$|^.[\p{Mn}ﾞﾟ]$/u;

function occurrences({ letters }: Letters, piece: string): Place[] {
  const places: Place[] = [];
  if (piece === '') return places;
  for (let at = letters.indexOf(piece); at >= 0; at = letters.indexOf(piece, at + piece.length)) {
    places.push({ start: at, end: at + piece.length });
  }
  return places;
}

/** Each of `tails`, reaching back to the nearest of `heads` before it. */
function joined(heads: readonly Place[], tails: readonly Place[]): Place[] {
  let next = 0;
  return tails.flatMap(tail => {
    let head: Place | undefined;
    while ((heads[next]?.end ?? Infinity) <= tail.start) head = heads[next++];
    return head && tail.start - head.end <= longestOmission ? [{ start: head.start, end: tail.end }] : [];
  });
}

function search(text: string, view: Letters, pieces: readonly string[]): Place[] {
  if (pieces.length === 0) return [];
  const places = pieces
    .map(piece => occurrences(view, piece))
    .reduce(joined)
    .map(({ start, end }) => ({ start: view.starts[start] ?? 0, end: view.ends[end - 1] ?? 0 }));
  const cuts = (offset: number) => offset > 0 && insideWord.test(text.slice(offset - 1, offset + 1));
  const whole = places.filter(({ start, end }) => !cuts(start) && !cuts(end));
  return whole.length > 0 || pieces.join('').length < shortestFragment ? whole : places;
}

function withoutOverlaps(places: readonly Place[]): Place[] {
  const apart: Place[] = [];
  for (const place of places.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (place.start >= (apart.at(-1)?.end ?? 0)) apart.push(place);
  }
  return apart;
}

/** `findQuote` for many quotes in one text, which is read only once. */
export function quoteFinder(text: string): (quote: string) => Place[] {
  let views: { written: Letters; rendered: Letters } | undefined;
  const answers = new Map<string, Place[]>();

  function find(pieces: readonly string[]): Place[] {
    views ??= { written: lettersOf(text), rendered: lettersOf(withoutMarkup(text)) };
    const folded = (parts: readonly string[]) => parts.map(part => lettersOf(part).letters).filter(Boolean);
    return withoutOverlaps([
      ...search(text, views.written, folded(pieces)),
      ...search(text, views.rendered, folded(pieces.map(withoutMarkup))),
    ]);
  }

  function answer(quote: string): Place[] {
    const exact = find([quote]);
    return exact.length > 0 ? exact : find(quote.split(ellipsis).map(piece => piece.replace(wrapping, '')));
  }

  return quote => {
    const places = answers.get(quote) ?? answer(quote);
    answers.set(quote, places);
    return places;
  };
}

/**
 * Every place where a text has these words, whatever their width, letter case or spacing.
 * The quote may leave out Markdown markup, and may skip words with an ellipsis.
 */
export const findQuote = (text: string, quote: string): Place[] => quoteFinder(text)(quote);
