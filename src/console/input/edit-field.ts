import { clusterAt } from '../../text/width.ts';
import type { Key } from './parse-keys.ts';

/** A line being typed: the text on each side of the caret. */
export interface Field {
  readonly before: string;
  readonly after: string;
}

export const fieldOf = (before = ''): Field => ({ before, after: '' });
export const textOf = ({ before, after }: Field): string => before + after;

function lastCharacterAt(text: string): number {
  let last = 0;
  for (let at = 0; at < text.length; at += clusterAt(text, at).length) last = at;
  return last;
}

const firstLength = (text: string) => (text === '' ? 0 : clusterAt(text, 0).length);

function caretAt(field: Field, at: number): Field {
  const text = textOf(field);
  return { before: text.slice(0, at), after: text.slice(at) };
}

const home = (field: Field) => caretAt(field, 0);
const end = (field: Field) => fieldOf(textOf(field));

const edits: Readonly<Record<string, (field: Field) => Field>> = {
  backspace: ({ before, after }) => ({ before: before.slice(0, lastCharacterAt(before)), after }),
  delete: ({ before, after }) => ({ before, after: after.slice(firstLength(after)) }),
  left: field => caretAt(field, lastCharacterAt(field.before)),
  right: field => caretAt(field, field.before.length + firstLength(field.after)),
  home,
  end,
  'ctrl-a': home,
  'ctrl-e': end,
  'ctrl-u': ({ after }) => ({ before: '', after }),
  'ctrl-w': ({ before, after }) => ({
    before: before.slice(0, before.trimEnd().lastIndexOf(' ') + 1),
    after,
  }),
};

/** A field is one line, so pasted line breaks become spaces. */
export function edited(field: Field, { name, text }: Key): Field {
  if (text !== undefined) return { ...field, before: field.before + text.replace(/[\r\n\t]+/g, ' ') };
  return edits[name]?.(field) ?? field;
}
