import { isDeepStrictEqual } from 'node:util';
import { type Fields, isFields } from '../draft.ts';
import type { Span } from '../spans.ts';
import { type Layout, layoutOf, type Slot, type Slots } from './field-layout.ts';
import { withLineEnds } from './line-ends.ts';
import type { Merged } from './merge-body.ts';

/** A field that the fixer changed. A side is undefined where the field is absent. */
export interface FieldChange {
  readonly path: readonly string[];
  readonly was: unknown;
  readonly is: unknown;
}

interface PlacedChange extends FieldChange {
  readonly old?: Slot;
  readonly now?: Slot;
  /** The old text's field that holds this one, with its neighbours. */
  readonly parent: Slot;
}

interface Edit extends Span {
  readonly text: string;
}

interface Level {
  readonly fields: Fields;
  readonly slot: Slot;
}

const own = (fields: Fields, key: string) => (Object.hasOwn(fields, key) ? fields[key] : undefined);

function changesBetween(before: Level, after: Level, above: readonly string[]): PlacedChange[] {
  return [...new Set([...Object.keys(before.fields), ...Object.keys(after.fields)])].flatMap(key => {
    const [was, is] = [own(before.fields, key), own(after.fields, key)];
    if (isDeepStrictEqual(was, is)) return [];
    const [old, now] = [before.slot.inner?.get(key), after.slot.inner?.get(key)];
    const path = [...above, key];
    if (!old?.inner || !now?.inner || !isFields(was) || !isFields(is)) {
      return [{ path, was, is, old, now, parent: before.slot }];
    }
    return changesBetween({ fields: was, slot: old }, { fields: is, slot: now }, path);
  });
}

const top = ({ fields, slots }: Layout): Level => ({ fields, slot: { from: 0, to: 0, inner: slots } });
const lineStart = (source: string, offset: number) => (offset ? source.lastIndexOf('\n', offset - 1) + 1 : 0);
const indentOf = (source: string, slot?: Slot) => (slot ? slot.from - lineStart(source, slot.from) : 0);
const toLineEnd = /[^\r\n]*/y;

function endOfLine(source: string, offset: number): number {
  toLineEnd.lastIndex = offset;
  toLineEnd.test(source);
  return toLineEnd.lastIndex;
}

/** The fixer's text for a field, at the old text's indentation. */
function written({ source, format }: Layout, slot: Slot, indent: number): string {
  const text = withLineEnds(source.slice(slot.from, slot.to), '\n');
  if (format === 'toml') return text;
  return text.replaceAll(`\n${' '.repeat(indentOf(source, slot))}`, `\n${' '.repeat(indent)}`);
}

const slotsOf = (slots?: Slots) => [...(slots?.values() ?? [])];

function insertion(before: Layout, after: Layout, parent: Slot, now: Slot): Edit {
  const { source, format } = before;
  // In TOML a key belongs to the table above it, so keys go before the tables, and tables last.
  const isTable = (text: string, slot: Slot) => format === 'toml' && text[slot.from] === '[';
  const siblings = slotsOf(parent.inner);
  const last = siblings.findLast(slot => !isTable(source, slot));
  const indent = indentOf(source, last);
  const text = ' '.repeat(indent) + written(after, now, indent);
  const isFirstKey = !last && parent.to === 0 && !isTable(after.source, now);
  if (isFirstKey || source.trim() === '') return { from: 0, to: 0, text: `${text}\n` };
  const at = endOfLine(
    source,
    isTable(after.source, now) ? source.trimEnd().length : (last?.to ?? parent.from),
  );
  return { from: at, to: at, text: `\n${text}` };
}

function editFor(before: Layout, after: Layout, { old, now, parent }: PlacedChange): Edit[] {
  const { source } = before;
  if (!old) return now ? [insertion(before, after, parent, now)] : [];
  const end = endOfLine(source, old.to);
  if (!now) {
    const from = lineStart(source, old.from);
    // The line end before it goes, since the one after it may be missing or be where a new field is put.
    if (from > 0) return [{ from: from - (source[from - 2] === '\r' ? 2 : 1), to: end, text: '' }];
    return [{ from, to: end, text: '' }];
  }
  const text = written(after, now, indentOf(source, old));
  // A comment after the old value would become part of a block of text, so it moves up to the key's line.
  if (text.includes('\n') && before.format === 'yaml') {
    return [{ from: old.from, to: end, text: text.replace('\n', () => `${source.slice(old.to, end)}\n`) }];
  }
  return [{ from: old.from, to: old.to, text }];
}

function applied(source: string, edits: readonly Edit[], lineEnd: string): string {
  let result = '';
  let done = 0;
  for (const { from, to, text } of edits.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    result += source.slice(done, from) + withLineEnds(text, lineEnd);
    done = to;
  }
  result += source.slice(done);
  // Deleting the first field leaves its line end.
  return /^\r?\n/.test(source) ? result : result.replace(/^\r?\n/, '');
}

/** The old text with the allowed changes spliced in, so that every other byte stays. */
export function mergeFields(
  before: Layout,
  after: Layout,
  allows: (change: FieldChange) => boolean,
  lineEnd: string,
): Merged {
  const changes = changesBetween(top(before), top(after), []);
  const kept = changes.filter(allows);
  const unchanged = { text: before.source, dropped: changes.length };
  if (kept.length === 0) return unchanged;
  // Inner fields first: at one offset, a field added to a table comes before one added after the table.
  const edits = kept
    .toSorted((a, b) => b.path.length - a.path.length)
    .flatMap(change => editFor(before, after, change));
  const text = applied(before.source, edits, lineEnd);

  // An alias, or a table written in several places, can carry a change to a field that is closed.
  const result = layoutOf(text, before.format);
  const outcome = (list: readonly FieldChange[]) =>
    new Map(list.map(({ path, is }) => [path.join('\n'), is]));
  const isExact =
    result && isDeepStrictEqual(outcome(changesBetween(top(before), top(result), [])), outcome(kept));
  return isExact ? { text, dropped: changes.length - kept.length } : unchanged;
}
