// Text that scrolls. Only the paragraphs on screen are ever wrapped, so a long draft costs no more than a short one.
import { harmlessLine } from '../../text/harmless.ts';
import { wrap } from '../../text/wrap.ts';
import { type Line, lineWidth, paint, type Span, span } from './line.ts';
import type { Tone } from './theme.ts';

export interface Paragraph {
  readonly line: Line;
  /** Stands before the first row. The other rows are indented as far. */
  readonly lead?: Span;
  /** Stands before the other rows, in place of that indent. */
  readonly hang?: Span;
  /** A finding, a change or a heading, which a key jumps to. */
  readonly landmark?: boolean;
}

export type Document = readonly Paragraph[];

export interface Position {
  readonly paragraph: number;
  readonly row: number;
}

export interface Area {
  readonly width: number;
  readonly height: number;
}

/** Too narrow for a page's tables, which are then set one thing under another. */
export const isNarrow = (width: number): boolean => width < 72;

export const start: Position = { paragraph: 0, row: 0 };
export const blank: Paragraph = { line: [] };
export const say = (text: string, tone?: Tone): Paragraph => ({ line: [span(text, tone)] });
export const heading = (text: string): Paragraph => ({ ...say(text, 'heading'), landmark: true });

/** Stands for a page that is read a piece at a time. The console asks again as soon as keys have had their turn. */
export const stillReading: Document = [blank, say('Reading the log ...', 'faint')];

const wrapped = new WeakMap<Paragraph, { readonly width: number; readonly rows: readonly Line[] }>();

function wrapParagraph({ line, lead = span(''), hang }: Paragraph, width: number): Line[] {
  const indent = lineWidth([lead]);
  const spans = line.map(({ text, tone }) => ({ text: harmlessLine(text), tone }));
  let next = 0;
  // A cell of margin on each side.
  return wrap(spans.map(({ text }) => text).join(''), width - indent - 2).map((text, at) => {
    const row = [span(' '), at === 0 ? lead : (hang ?? span(' '.repeat(indent)))];
    let wanted = text.length;
    for (let source = spans[next]; source && wanted > 0; source = spans[next]) {
      const taken = source.text.slice(0, wanted);
      row.push(span(taken, source.tone));
      source.text = source.text.slice(wanted);
      wanted -= taken.length;
      if (source.text === '') next++;
    }
    return row;
  });
}

function rowsOf(paragraph: Paragraph | undefined, width: number): readonly Line[] {
  if (!paragraph) return [];
  const known = wrapped.get(paragraph);
  if (known?.width === width) return known.rows;
  const rows = wrapParagraph(paragraph, width);
  wrapped.set(paragraph, { width, rows });
  return rows;
}

/** Every row of a short document. */
export const paintAll = (document: Document, width: number): string[] =>
  document.flatMap(paragraph => rowsOf(paragraph, width)).map(row => paint(row, width));

function moved(document: Document, width: number, from: Position, rows: number): Position {
  let { paragraph } = from;
  let row = from.row + rows;
  const heightHere = () => rowsOf(document[paragraph], width).length;
  while (row < 0 && paragraph > 0) {
    paragraph--;
    row += heightHere();
  }
  while (paragraph < document.length && row >= heightHere()) {
    row -= heightHere();
    paragraph++;
  }
  return { paragraph, row: Math.max(0, row) };
}

/** The position that puts the last row at the foot of the area. */
export const endOf = (document: Document, { width, height }: Area): Position =>
  moved(document, width, { paragraph: document.length, row: 0 }, -height);

export const showsEnd = (document: Document, { width, height }: Area, from: Position): boolean =>
  moved(document, width, from, height).paragraph >= document.length;

export function scrolled(document: Document, area: Area, from: Position, rows: number): Position {
  const to = moved(document, area.width, from, rows);
  return showsEnd(document, area, to) ? endOf(document, area) : to;
}

/** The rows in view, and a note of how far through the document they reach. */
export function viewOf(
  document: Document,
  area: Area,
  position: Position,
): { lines: string[]; note: string } {
  const { width, height } = area;
  const top = scrolled(document, area, position, 0);
  const rows: Line[] = [];
  for (let at = top.paragraph; at < document.length && rows.length < height; at++) {
    const skipped = at === top.paragraph ? top.row : 0;
    rows.push(...rowsOf(document[at], width).slice(skipped, skipped + height - rows.length));
  }
  const lines = rows.map(row => paint(row, width));
  const below = moved(document, width, top, height);
  if (below.paragraph >= document.length) return { lines, note: top.paragraph + top.row > 0 ? 'end' : '' };
  const read = below.paragraph + below.row / rowsOf(document[below.paragraph], width).length;
  return { lines, note: `${Math.floor((100 * read) / document.length)}% ↓` };
}
