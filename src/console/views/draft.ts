// A file's raw text, line for line. Markdown is not rendered: comments and link targets go out too.
import type { Finding } from '../../pipeline/finding.ts';
import { findQuote, type Place, quoteFinder } from '../../text/find-quote.ts';
import { blank, type Paragraph } from '../draw/document.ts';
import { type Line, type Span, span } from '../draw/line.ts';
import { findingLine } from './findings.ts';

export const linesOf = (text: string): string[] => text.replace(/\r?\n$/, '').split(/\r?\n/);

/** Every row of a file stands behind a bar, so that its text cannot pass for the console's own. */
export function gutterFor(lines: number): (number: number) => Pick<Paragraph, 'lead' | 'hang'> {
  const digits = Math.max(2, String(lines).length);
  const hang = span(`${' '.repeat(digits)} │ `, 'faint');
  return number => ({ lead: span(`${String(number).padStart(digits)} │ `, 'faint'), hang });
}

function exactly(text: string, quote: string): Place | undefined {
  const start = text.indexOf(quote);
  return start < 0 ? undefined : { start, end: start + quote.length };
}

function highlighted(text: string, findings: readonly Finding[]): Line {
  const places = findings
    .flatMap(({ quote }) => (quote ? (exactly(text, quote) ?? findQuote(text, quote).slice(0, 1)) : []))
    .sort((a, b) => a.start - b.start);
  const spans: Span[] = [];
  let at = 0;
  for (const { start, end } of places) {
    if (end <= at) continue;
    spans.push(span(text.slice(at, start)), span(text.slice(Math.max(at, start), end), 'quoted'));
    at = end;
  }
  return [...spans, span(text.slice(at))];
}

/** Findings by the line that they are about. Those about no line are under 0. */
function byLine(text: string, lines: number, findings: readonly Finding[]): Map<number, Finding[]> {
  const find = quoteFinder(text);
  const placed = new Map<number, Finding[]>();
  for (const finding of findings) {
    const { quote, line } = finding;
    const place = !line && quote ? (exactly(text, quote) ?? find(quote)[0]) : undefined;
    const number = place ? text.slice(0, place.start).split('\n').length : (line ?? 0);
    const key = number <= lines ? number : 0;
    placed.set(key, [...(placed.get(key) ?? []), finding]);
  }
  return placed;
}

/** Each finding stands under the line that it quotes; one that quotes nothing stands first. */
export function fileView(text: string, findings: readonly Finding[] = []): Paragraph[] {
  const lines = linesOf(text);
  const gutter = gutterFor(lines.length);
  const placed = byLine(text, lines.length, findings);
  const numbers = new Map(findings.map((finding, at) => [finding, at + 1]));
  const indent = ' '.repeat(gutter(1).lead?.text.indexOf('│') ?? 0);
  const note = (finding: Finding, mark: string): Paragraph => ({
    lead: span(`${mark}${numbers.get(finding)}. `, 'bad'),
    line: findingLine(finding),
    landmark: true,
  });

  const paragraphs = (placed.get(0) ?? []).map(finding => note(finding, ''));
  if (paragraphs.length > 0) paragraphs.push(blank);
  for (const [at, line] of lines.entries()) {
    const here = placed.get(at + 1);
    const { lead, hang } = gutter(at + 1);
    const tone = /^#{1,6} /.test(line) ? 'strong' : undefined;
    paragraphs.push({ lead, hang, line: here ? highlighted(line, here) : [span(line, tone)] });
    for (const finding of here ?? []) paragraphs.push(note(finding, `${indent}└ `));
  }
  return paragraphs;
}
