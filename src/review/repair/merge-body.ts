import { shareIn, without } from '../likeness/hash-sets.ts';
import { shinglesOf } from '../likeness/shingles.ts';
import { align, type Stretch } from './align.ts';
import { withLineEnds } from './line-ends.ts';
import { type Paragraph, paragraphsOf } from './paragraphs.ts';

export interface Merged {
  readonly text: string;
  /** How many of the fixer's changes were left out. */
  readonly dropped: number;
}

/** A paragraph of the result, with what it was and what the fixer made of it. */
interface Piece {
  readonly text: string;
  readonly old?: Paragraph;
  readonly now?: Paragraph;
}

type IsOpen = (paragraph: Paragraph) => boolean;

const textOf = (paragraphs: readonly Paragraph[]) => paragraphs.map(({ text }) => text).join('\n');
const isChange = ({ before, after }: Stretch) =>
  withLineEnds(textOf(before), '\n') !== withLineEnds(textOf(after), '\n');
const runsOf = (paragraphs: readonly Paragraph[]) => shinglesOf(textOf(paragraphs), 8);

/** The fixer may delete an open paragraph and a closed one at a stroke. Each is judged alone. */
const deletionsApart = (stretch: Stretch): Stretch[] =>
  stretch.after.length > 0 ? [stretch] : stretch.before.map(old => ({ before: [old], after: [] }));

function changesInScope(stretches: readonly Stretch[], isOpen: IsOpen): Stretch[] {
  return stretches.filter((stretch, place) => {
    if (!isChange(stretch)) return false;
    if (stretch.before.length > 0) return stretch.before.every(isOpen);
    const neighbours = [stretches[place - 1]?.before.at(-1), stretches[place + 1]?.before[0]];
    return neighbours.some(paragraph => paragraph && isOpen(paragraph));
  });
}

/** Half of a move would say something twice, or lose it. So a change whose other half is refused goes too. */
function withoutHalfMoves(allowed: readonly Stretch[], refused: readonly Stretch[]): readonly Stretch[] {
  const [restored, discarded] = [
    runsOf(refused.flatMap(({ before }) => before)),
    runsOf(refused.flatMap(({ after }) => after)),
  ];
  const [movedIn, movedOut] = [without(restored, discarded), without(discarded, restored)];
  return allowed.filter(({ before, after }) => {
    const [old, now] = [runsOf(before), runsOf(after)];
    return shareIn(without(now, old), movedIn) < 0.5 && shareIn(without(old, now), movedOut) < 0.5;
  });
}

const hasBlankLine = (lead: string) => /\n\s*\n/.test(lead);

/** What stands between two paragraphs: the old bytes, wherever they still can. */
function leadBetween(previous: Piece, { old, now }: Piece, lineEnd: string, isOpen: IsOpen): string {
  const was = old && previous.old?.to === old.from - old.lead.length ? old.lead : undefined;
  const is =
    now && previous.now?.to === now.from - now.lead.length ? withLineEnds(now.lead, lineEnd) : undefined;
  if (was === undefined) return is ?? (old && hasBlankLine(old.lead) ? old.lead : lineEnd.repeat(2));
  const mayChange = [previous.old, old].some(paragraph => paragraph && isOpen(paragraph));
  return mayChange && is !== undefined && hasBlankLine(is) !== hasBlankLine(was) ? is : was;
}

function piecesOf({ before, after }: Stretch, isKept: boolean, lineEnd: string): Piece[] {
  const [old, now] = before.length === 1 && after.length === 1 ? [before[0], after[0]] : [];
  return isKept
    ? after.map(paragraph => ({ text: withLineEnds(paragraph.text, lineEnd), old, now: paragraph }))
    : before.map(paragraph => ({ text: paragraph.text, old: paragraph, now }));
}

/** The old body, with the fixer's changes to open paragraphs and its new paragraphs beside them. */
export function mergeBody(before: string, after: string, isOpen: IsOpen, lineEnd: string): Merged {
  const paragraphs = paragraphsOf(before);
  const [first, last] = [paragraphs[0], paragraphs.at(-1)];
  if (!first || !last) {
    if (after.trim() === '') return { text: before, dropped: 0 };
    const mayFill = isOpen({ from: 0, to: before.length, lead: '', text: before });
    return mayFill ? { text: withLineEnds(after, lineEnd), dropped: 0 } : { text: before, dropped: 1 };
  }
  // An empty answer is a fixer that failed.
  if (after.trim() === '') return { text: before, dropped: 1 };

  const stretches = align(paragraphs, paragraphsOf(after)).flatMap(deletionsApart);
  const changes = stretches.filter(isChange);
  const allowed = new Set(changesInScope(stretches, isOpen));
  const refused = changes.filter(change => !allowed.has(change));
  const kept = refused.length > 0 ? new Set(withoutHalfMoves([...allowed], refused)) : allowed;
  const pieces = stretches.flatMap(stretch => piecesOf(stretch, kept.has(stretch), lineEnd));
  const texts = pieces.map((piece, place) => {
    const previous = pieces[place - 1];
    return (previous ? leadBetween(previous, piece, lineEnd, isOpen) : first.lead) + piece.text;
  });
  return { text: texts.join('') + before.slice(last.to), dropped: changes.length - kept.size };
}
