// All text reaches the screen through `paint`, so nothing in a draft can act on the terminal.
import { harmlessLine } from '../../text/harmless.ts';
import { cut, pad, widthOf } from '../../text/width.ts';
import { type Tone, tones } from './theme.ts';

export interface Span {
  readonly text: string;
  readonly tone?: Tone;
}

export type Line = readonly Span[];

export const span = (text: string, tone?: Tone): Span => ({ text, tone });

/** A column of a table, with the gap after it. */
export const cell = (text: string, width: number, tone?: Tone): Span =>
  span(`${pad(harmlessLine(text), width)}  `, tone);

export const lineWidth = (line: Line): number =>
  line.reduce((sum, { text }) => sum + widthOf(harmlessLine(text)), 0);

export const joined = (parts: readonly Line[], gap: Span): Line =>
  parts.flatMap((part, at) => (at === 0 ? part : [gap, ...part]));

/** Exactly `width` cells. With `overall`, that tone takes the place of the spans' own. */
export function paint(line: Line, width: number, overall?: Tone): string {
  let painted = '';
  let room = width;
  for (const { text, tone } of line) {
    const whole = harmlessLine(text);
    const kept = cut(whole, room);
    painted += tone && !overall ? tones[tone](kept) : kept;
    room -= widthOf(kept);
    if (kept !== whole) break;
  }
  painted += ' '.repeat(Math.max(0, room));
  return overall ? tones[overall](painted) : painted;
}

/** One text at each end of a line. The left gives way. */
export function spread(left: Line, right: Line, width: number): string {
  const rightWidth = Math.min(width, lineWidth(right));
  return paint(left, width - rightWidth) + paint(right, rightWidth);
}

/** A horizontal rule with a title, and a note at its far end. */
export function rule(title: Line, width: number, note = ''): string {
  const left = title.length > 0 ? [span('─ ', 'faint'), ...title, span(' ')] : [];
  const right = [span(note ? ` ${note} ─` : '', 'faint')];
  const fill = span('─'.repeat(Math.max(0, width - lineWidth(left) - lineWidth(right))), 'faint');
  return spread([...left, fill], right, width);
}

/** Exactly `height` lines. */
export const filled = (lines: readonly string[], width: number, height: number): string[] =>
  Array.from({ length: Math.max(0, height) }, (_, at) => lines[at] ?? ' '.repeat(width));

/** At most `room` lines, saying so if there were more. */
export function clipped(lines: string[], width: number, room: number): string[] {
  if (lines.length <= room) return lines;
  return [
    ...lines.slice(0, room - 1),
    paint([span(` … and ${lines.length - room + 1} more lines`, 'attention')], width),
  ];
}
