import { ifReadable } from '../errors.ts';
import type { Bundle } from '../pipeline/bundle.ts';
import type { Finding } from '../pipeline/finding.ts';
import { type FrontMatter, splitFrontMatter } from '../text/front-matter.ts';
import { type Draft, parseDraft } from './draft.ts';
import { type Layout, layoutOf } from './repair/field-layout.ts';
import { frontMatterRule, metadataRule } from './repair/field-rules.ts';
import { lineEndOf } from './repair/line-ends.ts';
import { type Merged, mergeBody } from './repair/merge-body.ts';
import { type FieldChange, mergeFields } from './repair/merge-fields.ts';
import { scopeOf, type Versions } from './repair/scope.ts';
import type { Span } from './spans.ts';

/** The files as the fixer left them. */
export interface Fixed {
  readonly text: string;
  readonly metaText?: string;
}

export interface Repaired {
  readonly draft: Buffer;
  readonly meta?: Buffer;
  /** How many of the fixer's changes were out of scope, or broken. */
  readonly dropped: number;
}

const mark = '\ufeff';
const withoutMark = (text: string) => (text.startsWith(mark) ? text.slice(1) : text);
const fences = { yaml: '---', toml: '+++' };
const linesOf = (text: string) =>
  text
    .split('\n')
    .map(line => line.trim())
    .filter(Boolean);

/** Undefined if the fixer lost a fence, so that nothing tells its front matter from its body. */
function splitFixed(text: string, draft: Draft, old: FrontMatter): FrontMatter | undefined {
  const split = ifReadable(() => splitFrontMatter(text, draft.name));
  if (!split) return undefined;
  const [front, body] = [linesOf(old.source), linesOf(draft.text.slice(old.bodyStart))];
  const strayed = (line: string | undefined, from: string[], into: string) =>
    line !== undefined && !from.includes(line) && linesOf(into).includes(line);
  const isMixed =
    split.format === 'none'
      ? front.some((line, place) => place < 8 && strayed(line, body, text))
      : strayed(body[0], front, split.source);
  return isMixed ? undefined : split;
}

function merge(
  { before, after }: Versions['front'],
  allows: (change: FieldChange) => boolean,
  lineEnd: string,
): Merged {
  return after ? mergeFields(before, after, allows, lineEnd) : { text: before.source, dropped: 1 };
}

/** For text that `parseDraft` has already read. */
const soundLayout = (source: string, format: Layout['format']): Layout =>
  layoutOf(source, format) ?? { format, source, fields: {}, slots: new Map() };

function versionsOf(
  draft: Draft,
  old: FrontMatter,
  now: FrontMatter | undefined,
  metaText?: string,
): Versions {
  const format = (old.format === 'none' ? now?.format : old.format) === 'toml' ? 'toml' : 'yaml';
  const isComparable = now && (now.format === format || old.format === 'none');
  const meta = soundLayout(draft.metaText ?? '', 'yaml');
  return {
    front: {
      before: soundLayout(old.source, format),
      after: isComparable ? layoutOf(now.source, format) : undefined,
    },
    meta: { before: meta, after: metaText === undefined ? meta : layoutOf(withoutMark(metaText), 'yaml') },
  };
}

/** The text before the body, with these fields in place of the old ones. */
function headOf(
  { text }: Draft,
  old: FrontMatter,
  source: string,
  format: Layout['format'],
  lineEnd: string,
): string {
  if (old.format === 'none') return source && fences[format] + lineEnd + source + fences[format] + lineEnd;
  return (
    text.slice(0, old.sourceStart) + source + text.slice(old.sourceStart + old.source.length, old.bodyStart)
  );
}

/** The text as bytes, with a byte order mark if the old bytes had one. */
const bytesLike = (old: Buffer | undefined, text: string) =>
  Buffer.from(old?.toString('utf8', 0, 3) === mark ? mark + text : text);

/** Of the fixer's changes, only those that a finding calls for. Every other byte stays as it was. */
export function keepInScope(before: Bundle, after: Fixed, findings: readonly Finding[]): Repaired {
  const draft = parseDraft(before);
  const fixed = withoutMark(after.text);
  const old = splitFrontMatter(draft.text, draft.name);
  const now = splitFixed(fixed, draft, old);
  const versions = versionsOf(draft, old, now, after.metaText);
  const scope = scopeOf(draft, old.sourceStart, versions, findings);
  const lineEnd = lineEndOf(draft.text);

  const front = merge(versions.front, frontMatterRule(scope.front), lineEnd);
  const meta = merge(versions.meta, metadataRule(scope.meta), lineEndOf(draft.metaText ?? draft.text));
  const oldBody = draft.text.slice(old.bodyStart);
  const isOpen = ({ from, to }: Span) => scope.body.subarray(from, Math.max(to, from + 1)).includes(1);
  const body = mergeBody(oldBody, now ? fixed.slice(now.bodyStart) : oldBody, isOpen, lineEnd);

  const { format } = versions.front.before;
  const head = headOf(draft, old, front.text, format, lineEnd);
  const joint = head && body.text && !head.endsWith('\n') ? lineEnd : '';
  const result = {
    draft: bytesLike(before.draft, head + joint + body.text),
    meta: meta.text === versions.meta.before.source ? before.meta : bytesLike(before.meta, meta.text),
  };
  // The result may be over the size limit, or have a body whose first lines read as front matter.
  const reread = ifReadable(() => parseDraft({ name: before.name, ...result }));
  const dropped = front.dropped + meta.dropped + body.dropped;
  if (reread?.bodyStart === (head + joint).length) return { ...result, dropped };
  return { draft: before.draft, meta: before.meta, dropped: dropped + 1 };
}
