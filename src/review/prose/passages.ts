import type { Draft } from '../draft.ts';
import { type Place, placeOf, placeOfField } from '../locate.ts';
import { oncePer } from '../once-per.ts';
import type { Span } from '../spans.ts';
import { type Source, snippet } from './layers.ts';

/** A part of a draft that readers read: the body, or a field such as the title. */
export interface Passage {
  readonly source: Source;
  readonly field?: string;
  readonly placeOf: (span: Span) => Place;
}

const shownField = /^(?:\w*title|description|summary|excerpt|headline|lead|tagline)$/i;

export function fieldPassage(draft: Draft, field: string, text: string): Passage {
  return {
    source: snippet(text),
    field,
    placeOf: ({ from, to }) => ({ quote: text.slice(from, to), ...placeOfField(draft, field) }),
  };
}

export const bodyPassage = (draft: Draft): Passage => ({
  source: draft,
  placeOf: span => placeOf(draft, span),
});

export const passagesOf = oncePer((draft: Draft): Passage[] => [
  ...Object.entries(draft.front).flatMap(([field, value]) =>
    shownField.test(field) && typeof value === 'string' ? [fieldPassage(draft, field, value)] : [],
  ),
  bodyPassage(draft),
]);
