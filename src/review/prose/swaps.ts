import { fold } from '../../text/fold.ts';
import { inOrder, type Span, spansOf, within } from '../spans.ts';
import { findWord } from './find-words.ts';
import { definitions, layersOf, type Source } from './layers.ts';
import { quotationsIn } from './quotations.ts';

export type Replacements = Readonly<Record<string, string>>;

/** One word to be replaced. */
export interface Swap extends Span {
  readonly found: string;
  readonly wanted: string;
  /** False where the change would break markup, so that it is left to the fixer. */
  readonly safe: boolean;
}

/** The replacement with the capitals of what it replaces, unless its own spelling is the point. */
function inCaseOf(found: string, word: string, wanted: string): string {
  if (fold(word) === fold(wanted) || wanted !== wanted.toLowerCase() || !/^\p{Lu}/u.test(found))
    return wanted;
  const shouted = found.length > 1 && found === found.toUpperCase() && word !== word.toUpperCase();
  return shouted ? wanted.toUpperCase() : wanted.replace(/^./u, first => first.toUpperCase());
}

function occurrences(source: Source, word: string, wanted: string) {
  const spans = findWord(source, word);
  if (spans.length === 0) return [];
  // "サーバ" inside "サーバー" is already right. Where only case or width differs, the spelling must be exact.
  const respelled = fold(word) === fold(wanted);
  const spelling = ({ from, to }: Span) => layersOf(source).prose.slice(from, to).replace(/\s+/g, ' ');
  const isRight = within(findWord(source, wanted).filter(span => !respelled || spelling(span) === wanted));
  return spans
    .filter(span => !isRight(span))
    .map(span => {
      const found = source.text.slice(span.from, span.to);
      return { ...span, found, wanted: inCaseOf(found, word, wanted) };
    });
}

// Addresses without a scheme, file names, paths, mentions and hashtags.
const names =
  /(?<![\w.-])[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:\/[!-~]*)?|(?<![\w/.~])(?:[.~]{0,2}\/|[@#])\w[\w/-]*/g;

/** `[label]` links, whose text is also the name of their definition. */
function labelsIn(markup: string): Span[] {
  const defined = new Set(Array.from(markup.matchAll(definitions), ([, label = '']) => fold(label)));
  return spansOf(markup, /\[[^[\]]+\](?!\(|\[[^\]])/g).filter(({ from, to }) =>
    defined.has(fold(markup.slice(from + 1, to - 1))),
  );
}

/** The words to replace in a text, in order and never overlapping. */
export function swapsIn(source: Source, replacements: Replacements): Swap[] {
  const candidates = Object.entries(replacements).flatMap(([word, wanted]) =>
    occurrences(source, word, wanted),
  );
  if (candidates.length === 0) return [];
  const { prose, markup } = layersOf(source);
  const isQuoted = within(quotationsIn(source));
  const inName = within(spansOf(prose, names));
  const inLabel = within(labelsIn(markup));
  const swaps: Swap[] = [];
  for (const candidate of candidates.sort(inOrder)) {
    const { from, to, found } = candidate;
    const partOfName = inName({ from: from - 1, to }) || inName({ from, to: to + 1 });
    if (from < (swaps.at(-1)?.to ?? 0) || isQuoted(candidate) || partOfName) continue;
    swaps.push({ ...candidate, safe: prose.slice(from, to) === found && !inLabel(candidate) });
  }
  return swaps;
}
