import type { Comparison } from '../../operator/inspect.ts';
import { type Piece, wordDiff } from '../../text/word-diff.ts';
import { blank, heading, type Paragraph, say } from '../draw/document.ts';
import { type Span, span } from '../draw/line.ts';
import { gutterFor } from './draft.ts';

/** The brackets are git's, and say without colour what changed. */
const styles: Readonly<Record<Piece['change'], (text: string) => Span>> = {
  kept: text => span(text),
  removed: text => span(`[-${text}-]`, 'bad'),
  added: text => span(`{+${text}+}`, 'good'),
};

interface DiffLine {
  /** In the later text. */
  readonly number: number;
  readonly line: Span[];
  changed: boolean;
}

function diffLines(before: string, after: string): DiffLine[] {
  let current: DiffLine = { number: 1, line: [], changed: false };
  const lines = [current];
  for (const { text, change } of wordDiff(before, after)) {
    const parts = text.split('\n');
    for (const [at, part] of parts.entries()) {
      const endsLine = at < parts.length - 1;
      const words = endsLine ? part.replace(/\r$/, '') : part;
      const isBareBreak = words === '' && endsLine && change !== 'kept';
      if (words !== '' || isBareBreak) {
        current.line.push(styles[change](isBareBreak ? '¶' : words));
        current.changed ||= change !== 'kept';
      }
      if (!endsLine) continue;
      current = { number: current.number + (change === 'removed' ? 0 : 1), line: [], changed: false };
      lines.push(current);
    }
  }
  return current.line.length === 0 ? lines.slice(0, -1) : lines;
}

function diffView(before: string, after: string, context: number): Paragraph[] {
  if (before === after) return [];
  const lines = diffLines(before, after);
  const gutter = gutterFor(lines.length);
  const isShown = (at: number) =>
    at >= 0 && lines.slice(Math.max(0, at - context), at + context + 1).some(line => line.changed);
  const paragraphs: Paragraph[] = [];
  for (const [at, { number, line, changed }] of lines.entries()) {
    if (!isShown(at)) continue;
    if (context > 0 && paragraphs.length > 0 && !isShown(at - 1)) paragraphs.push(say('…', 'faint'));
    paragraphs.push({ ...gutter(number), line, landmark: changed && !lines[at - 1]?.changed });
  }
  return paragraphs;
}

/** The changed lines of the draft and its metadata, with `context` lines around them. */
export function changesView({ before, after }: Comparison, context: number): Paragraph[] {
  const draft = diffView(before.text, after.text, context);
  const meta = diffView(before.metaText ?? '', after.metaText ?? '', context);
  if (meta.length > 0) return [...draft, ...(draft.length > 0 ? [blank] : []), heading('Metadata'), ...meta];
  return draft.length > 0 ? draft : [say('The text and the metadata are the same.', 'faint')];
}
