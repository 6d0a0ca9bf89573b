import type { Finding } from '../../pipeline/finding.ts';
import { quoteFinder } from '../../text/find-quote.ts';
import { type Draft, type Fields, isBlank, isFields } from '../draft.ts';
import type { Span } from '../spans.ts';
import type { Layout, Slots } from './field-layout.ts';
import { type KnownField, namingBy } from './field-names.ts';

/** What the findings let the fixer change. */
export interface Scope {
  /** A 1 for each open character of the body. */
  readonly body: Uint8Array;
  /** Dotted paths. */
  readonly front: Set<string>;
  readonly meta: Set<string>;
}

type Home = KnownField['home'];

/** Front matter or metadata, as it was and as the fixer left it. */
export type Versions = Record<Home, { readonly before: Layout; readonly after?: Layout }>;

const homes = ['front', 'meta'] as const;

const pathsIn = (fields: Fields, above = ''): [string, unknown][] =>
  Object.entries(fields).flatMap(([key, value]) => [
    [above + key, value],
    ...(isFields(value) ? pathsIn(value, `${above}${key}.`) : []),
  ]);

function knownFields(versions: Versions): KnownField[] {
  return homes.flatMap(home => {
    const { before, after } = versions[home];
    const values = new Map(pathsIn(before.fields));
    const paths = new Set([...values.keys(), ...pathsIn(after?.fields ?? {}).map(([path]) => path)]);
    return [...paths].map(path => ({ home, path, isMissing: isBlank(values.get(path)) }));
  });
}

const leavesOf = (slots: Slots, above = ''): (Span & { path: string; key: string })[] =>
  [...slots].flatMap(([key, { from, to, inner }]) =>
    inner ? leavesOf(inner, `${above}${key}.`) : [{ path: above + key, key, from, to }],
  );

/** The fields whose values a stretch of the source touches. */
function fieldFinder({ slots }: Layout): (span: Span) => string[] {
  const leaves = leavesOf(slots);
  return ({ from, to }) =>
    leaves.filter(leaf => from < leaf.to && to > leaf.from + leaf.key.length).map(({ path }) => path);
}

function spanFinder(text: string): (quote: string) => Span[] {
  const find = quoteFinder(text);
  return quote => find(quote).map(({ start, end }) => ({ from: start, to: end }));
}

export function scopeOf(
  draft: Draft,
  frontStart: number,
  versions: Versions,
  findings: readonly Finding[],
): Scope {
  const body = draft.text.slice(draft.bodyStart);
  // One more than the body's length, so that an empty body can be open too.
  const scope: Scope = { body: new Uint8Array(body.length + 1), front: new Set(), meta: new Set() };
  const known = knownFields(versions);
  const lines = [...draft.text.matchAll(/[^\n]*\n?/g)];
  const inBody = spanFinder(body);
  const finders = homes.map(home => {
    const { before } = versions[home];
    return { home, spans: spanFinder(before.source), fields: fieldFinder(before) };
  });

  function openQuote(quote: string): boolean {
    const spans = inBody(quote);
    for (const { from, to } of spans) scope.body.fill(1, from, to);
    const fields = finders.flatMap(({ home, spans, fields }) =>
      spans(quote)
        .flatMap(fields)
        .map(path => ({ home, path })),
    );
    for (const { home, path } of fields) scope[home].add(path);
    return spans.length + fields.length > 0;
  }

  function openLine(number: number): boolean {
    const line = lines[number - 1];
    if (!line?.[0].trim()) return false;
    const [from, to] = [line.index, line.index + line[0].length];
    if (from >= draft.bodyStart) scope.body.fill(1, from - draft.bodyStart, to - draft.bodyStart);
    const fields = finders[0]?.fields({ from: from - frontStart, to: to - frontStart }) ?? [];
    for (const path of fields) scope.front.add(path);
    return from >= draft.bodyStart || fields.length > 0;
  }

  function openNamed(finding: Finding): boolean {
    const naming = namingBy(finding);
    const fields = known.map(field => ({ ...field, how: naming(field) })).filter(({ how }) => how);
    for (const { home, path } of fields) scope[home].add(path);
    return fields.some(({ how }) => how === 'named');
  }

  const quoted = new Map<string, boolean>();
  let isWholeBody = false;
  for (const finding of findings) {
    const { quote, line, field } = finding;
    if (quote && !quoted.has(quote)) quoted.set(quote, openQuote(quote));
    const isInDraft = line !== undefined && !field?.startsWith('meta.');
    const isPlaced = quoted.get(quote ?? '') || (isInDraft && openLine(line));
    // In place of a quote, a critic may give the name of the field that is missing.
    const isNamed = openNamed(finding) || (!isPlaced && quote && openNamed({ item: quote, message: '' }));
    if (!isPlaced && !isNamed && !field) isWholeBody = true;
  }
  if (isWholeBody) scope.body.fill(1);
  return scope;
}
