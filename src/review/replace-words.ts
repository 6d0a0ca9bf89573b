import { isDeepStrictEqual } from 'node:util';
import { ifReadable } from '../errors.ts';
import type { Bundle } from '../pipeline/bundle.ts';
import type { Finding } from '../pipeline/finding.ts';
import { toFinding } from './checks/fault.ts';
import { type Draft, parseDraft } from './draft.ts';
import { fieldSpansOf } from './locate.ts';
import { snippet } from './prose/layers.ts';
import { type Passage, passagesOf } from './prose/passages.ts';
import { type Replacements, type Swap, swapsIn } from './prose/swaps.ts';
import type { Rubric } from './rubric.ts';
import { rewrite } from './spans.ts';

const swapped = (text: string, swaps: readonly Swap[]) => rewrite(text, swaps, ({ wanted }) => wanted);

const safeSwaps = (...given: Parameters<typeof swapsIn>) => swapsIn(...given).filter(({ safe }) => safe);

/** The draft with another text, if that can be read and has just this front matter. */
function retyped({ name }: Draft, text: string, front: Draft['front']): Draft | undefined {
  const next = ifReadable(() => parseDraft({ name, draft: Buffer.from(text) }));
  return next && isDeepStrictEqual({ ...next.front }, { ...front }) ? next : undefined;
}

/** A value keeps the way it was written if it can. Otherwise it goes in double quotes, as YAML and TOML allow. */
function withField(draft: Draft, field: string, value: string, replacements: Replacements) {
  const span = fieldSpansOf(draft).find(each => each.field === field);
  if (!span) return undefined;
  const inPlace = draft.text
    .slice(span.from, span.to)
    .replace(/^("""|'''|["']|[>|].*\s+|)([\s\S]*?)(["']*)$/, (_, opening, inner, closing) => {
      return opening + swapped(inner, safeSwaps(snippet(inner), replacements)) + closing;
    });
  const written = (source: string) =>
    retyped(
      draft,
      rewrite(draft.text, [span], () => source),
      { ...draft.front, [field]: value },
    );
  return written(inPlace) ?? written(JSON.stringify(value));
}

function replaceIn(draft: Draft, { source, field }: Passage, swaps: Swap[], replacements: Replacements) {
  const text = swapped(source.text, swaps);
  return field ? withField(draft, field, text, replacements) : retyped(draft, text, draft.front);
}

/** One pass over the draft. The body goes first, since a change to a field moves its offsets. */
function replaceOnce(before: Draft, rubric: Rubric) {
  let draft = before;
  let replaced: Finding[] = [];
  for (const passage of passagesOf(before).toReversed()) {
    const swaps = safeSwaps(passage.source, rubric.checks.replace);
    const next = swaps.length > 0 && replaceIn(draft, passage, swaps, rubric.checks.replace);
    if (!next) continue;
    draft = next;
    const findings = swaps.map(swap =>
      toFinding('replace', rubric.language, {
        en: `"${swap.found}" was replaced with "${swap.wanted}".`,
        ja: `「${swap.found}」を「${swap.wanted}」に置き換えました。`,
        ...passage.placeOf(swap),
      }),
    );
    replaced = [...findings, ...replaced];
  }
  return { draft, replaced };
}

// A replacement can form a new match with its neighbours, so passes repeat until nothing changes.
const maxPasses = 5;
const byteOrderMark = Buffer.from('\ufeff');

/**
 * The draft with the rubric's `replace` words replaced and every other byte kept. Undefined if there is nothing
 * to replace, or if replacing never settles: the `replace` check then reports the words.
 */
export function replaceWords(
  bundle: Pick<Bundle, 'draft'>,
  draft: Draft,
  rubric: Rubric,
): { draft: Buffer; replaced: Finding[] } | undefined {
  let current = draft;
  let replaced: Finding[] = [];
  for (let pass = 0; pass < maxPasses; pass++) {
    const next = replaceOnce(current, rubric);
    if (next.replaced.length === 0) {
      if (current.text === draft.text) return undefined;
      const mark = bundle.draft.subarray(0, 3).equals(byteOrderMark) ? '\ufeff' : '';
      return { draft: Buffer.from(mark + current.text), replaced };
    }
    current = next.draft;
    replaced = [...replaced, ...next.replaced];
  }
  return undefined;
}
