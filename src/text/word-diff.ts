import { diffArrays } from 'diff';
import { wholeLines } from './line-ends.ts';

export interface Piece {
  readonly text: string;
  readonly change: 'kept' | 'removed' | 'added';
}

/** The search takes the square of this. Texts that differ by more are shown as replaced outright. */
const maxEditLength = 600;
let words: Intl.Segmenter | undefined;

/** Latin words, spaces, and for other scripts, sentences. */
const runsOf = (text: string): string[] => text.match(/\w+|[^\w\s。]{1,200}|[\s。]/gu) ?? [];

function wordsOf(text: string): string[] {
  // The segmenter knows Japanese words, but slows down on long input, so it gets a run at a time.
  return runsOf(text).flatMap(run => {
    if (/^\w/.test(run) || run.length === 1) return run;
    words ??= new Intl.Segmenter('ja', { granularity: 'word' });
    return Array.from(words.segment(run), ({ segment }) => segment);
  });
}

function compare(before: string, after: string, split: (text: string) => string[]): Piece[] {
  const changes = before && after ? diffArrays(split(before), split(after), { maxEditLength }) : undefined;
  const pieces: Piece[] = changes?.map(({ value, added, removed }) => ({
    text: value.join(''),
    change: (added && 'added') || (removed && 'removed') || 'kept',
  })) ?? [
    { text: before, change: 'removed' },
    { text: after, change: 'added' },
  ];
  return pieces.filter(piece => piece.text !== '');
}

/** A lone space between two changes belongs to them, so that a rewritten phrase reads as one. */
function gathered(pieces: readonly Piece[], refine: (before: string, after: string) => Piece[]): Piece[] {
  const result: Piece[][] = [];
  let before = '';
  let after = '';
  for (const [at, piece] of pieces.entries()) {
    const isBridge = piece.text === ' ' && at > 0 && at < pieces.length - 1;
    if (piece.change === 'kept' && !isBridge) {
      result.push(refine(before, after), [piece]);
      before = after = '';
      continue;
    }
    if (piece.change !== 'added') before += piece.text;
    if (piece.change !== 'removed') after += piece.text;
  }
  return [...result, refine(before, after)].flat();
}

/** Each way of splitting looks only at what the one before it found changed. */
const splits = [wholeLines, runsOf, wordsOf];

function diffFrom(level: number, before: string, after: string): Piece[] {
  const split = splits[level];
  if (!split) return compare(before, after, text => [text]);
  return gathered(compare(before, after, split), (old, next) => diffFrom(level + 1, old, next));
}

/** What changed, word by word. Without the added pieces it is `before`; without the removed ones, `after`. */
export const wordDiff = (before: string, after: string): Piece[] => diffFrom(0, before, after);
