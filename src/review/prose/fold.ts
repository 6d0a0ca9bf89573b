// Prose in one width and letter case, with the way back to the offsets of the original.
import { plainCase } from '../../text/fold.ts';
import { countUpTo, type Span } from '../spans.ts';

/** Besides ASCII, these fold to themselves and never join the character before. */
const settled = String.raw`\x00-\x7fぁ-ゖァ-ー一-鿿、。「」\ufffc`;
const entityPattern = String.raw`&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-z]{2,5});`;
/** All that may change length as it is folded. */
const unsettled = new RegExp(`${entityPattern}|[^${settled}]+`, 'g');
const onlyJoints = /^\u2060+$/;

const entities: Record<string, string> = { amp: '&', apos: "'", rsquo: "'", quot: '"', nbsp: ' ', shy: '' };

function entity(name: string): string | undefined {
  if (!name.startsWith('#')) return entities[name];
  const code = Number(`0${name.slice(1)}`);
  return code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}

const plain = (text: string) =>
  plainCase(text)
    .replace(/\p{DI}/gu, '')
    .replace('’', "'")
    .replace('‐', '-');

type Put = (from: number, found: string, folded: string) => void;

/** Folds each invisible run, and each character with its combining marks. */
function foldStretch(original: string, from: number, to: number, put: Put): void {
  // A mark belongs to the character before it, unless that ends an entity, which is folded already.
  const start = from === 0 || original[from - 1] === ';' ? from : from - 1;
  for (const match of original.slice(start, to).matchAll(/(\p{DI}+)|.[\p{M}\uff9e\uff9f]*/gsu))
    put(start + match.index, match[0], match[1] ? '' : plain(match[0]));
}

export function foldKeepingOffsets(original: string) {
  // From each of these offsets in the folded text on, the original is ahead by the matching shift.
  const changes: number[] = [];
  const shifts: number[] = [];
  let text = '';
  let done = 0;
  const put: Put = (from, found, folded) => {
    if (folded === found) return;
    text += original.slice(done, from) + folded;
    done = from + found.length;
    if (folded.length === found.length) return;
    // An invisible run belongs to neither word, so it takes effect half a step late.
    changes.push(text.length + (folded ? 0 : 0.5));
    shifts.push(done - text.length);
  };
  for (const { 0: found, 1: name, index } of original.matchAll(unsettled)) {
    if (name) put(index, found, plain(entity(name) ?? found));
    else if (onlyJoints.test(found)) put(index, found, '');
    else foldStretch(original, index, index + found.length, put);
  }
  const shiftAt = (offset: number) => shifts[countUpTo(changes, offset) - 1] ?? 0;
  const spanAt = (from: number, to: number): Span => ({
    from: from + shiftAt(from + 0.5),
    to: to + shiftAt(to),
  });
  return { text: (text + original.slice(done)).toLowerCase(), spanAt };
}
