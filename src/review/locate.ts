import { isMap, isNode, isScalar } from 'yaml';
import type { Finding } from '../pipeline/finding.ts';
import { splitFrontMatter } from '../text/front-matter.ts';
import { locateYaml } from '../text/parse-yaml.ts';
import type { Draft } from './draft.ts';
import { oncePer } from './once-per.ts';
import { countUpTo, type Span, spansOf } from './spans.ts';

export type Place = Pick<Finding, 'quote' | 'line' | 'field'>;

/** A top-level field of the front matter: where its name starts, and where its value is written. */
interface FieldSpan extends Span {
  readonly field: string;
  readonly start: number;
}

function yamlSpans(source: string, label: string): FieldSpan[] {
  const { contents } = locateYaml(source, label).document;
  if (!isMap(contents)) return [];
  return contents.items.flatMap(({ key, value }) => {
    if (!isScalar(key)) return [];
    const [from, end] = isNode(value) ? value.range : key.range;
    const to = from + source.slice(from, end).trimEnd().length;
    return [{ field: String(key.value), start: key.range[0], from, to }];
  });
}

const tomlEntry =
  /^[ \t]*(?:\[+([\w-]+).*|["']?([\w-]+)["']?[ \t]*=[ \t]*("""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\]|\\.)*"|'[^']*'|.*))/gm;

function tomlSpans(source: string): FieldSpan[] {
  const spans: FieldSpan[] = [];
  let inTable = false;
  for (const { 0: entry, 1: table, 2: key, 3: value = '', index: start } of source.matchAll(tomlEntry)) {
    inTable ||= table !== undefined;
    const field = inTable ? table : key;
    const to = start + entry.length;
    if (field) spans.push({ field, start, from: to - value.length, to });
  }
  return spans;
}

export const fieldSpansOf = oncePer(({ text, name }: Draft): FieldSpan[] => {
  const { format, source, sourceStart: shift } = splitFrontMatter(text, name);
  const spans = format === 'toml' ? tomlSpans(source) : yamlSpans(source, name);
  return spans.map(({ field, start, from, to }) => ({
    field,
    start: start + shift,
    from: from + shift,
    to: to + shift,
  }));
});

const lineStartsOf = oncePer(({ text }: Draft) => [0, ...spansOf(text, /\r\n?|\n/g).map(({ to }) => to)]);
const fieldStartsOf = oncePer((draft: Draft) => fieldSpansOf(draft).map(({ start }) => start));

export const lineAt = (draft: Draft, offset: number): number => countUpTo(lineStartsOf(draft), offset);

/** A stretch of the draft's text, with the field that it is in, if any. */
export function placeOf(draft: Draft, { from, to }: Span): Place {
  const place = { quote: draft.text.slice(from, to), line: lineAt(draft, from) };
  if (from >= draft.bodyStart) return place;
  const field = fieldSpansOf(draft)[countUpTo(fieldStartsOf(draft), from) - 1]?.field;
  return field ? { ...place, field } : place;
}

export function placeOfLine(draft: Draft, line: number): Place {
  const { [line - 1]: from, [line]: to = draft.text.length } = lineStartsOf(draft);
  if (from === undefined) return {};
  const { quote = '', ...place } = placeOf(draft, { from, to });
  const start = [...quote.trim().slice(0, 200)].slice(0, 100).join('');
  return start ? { ...place, quote: start } : place;
}

/** A field, with its line if the front matter has it. */
export function placeOfField(draft: Draft, field: string): Place {
  const [top] = field.split('.');
  const span = top === 'meta' ? undefined : fieldSpansOf(draft).find(each => each.field === top);
  return span ? { field, line: lineAt(draft, span.start) } : { field };
}
