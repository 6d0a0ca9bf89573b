import { oncePer } from './once-per.ts';
import { layersOf, type Source } from './prose.ts';
import { countUpTo, type Span } from './spans.ts';

/** Scripts in which a word may stand right against the next. */
export const unspaced =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
const letter = /[\p{L}\p{N}\p{M}_]/u;
const joinsWords = (character = '') => letter.test(character) && !unspaced.test(character);

// All that may change length as it is folded: invisible runs, entities, and characters other than plain
// ASCII, kana and kanji, each with its combining marks.
const irregular =
  /(\p{DI}+)|&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-z]{2,5});|.[\p{M}\uff9e\uff9f]+|[^\p{ASCII}ぁ-ゖァ-ー一-鿿、。\ufffc]/gu;
const entities: Record<string, string> = { amp: '&', apos: "'", rsquo: "'", quot: '"', nbsp: ' ', shy: '' };

function entity(name: string): string | undefined {
  if (!name.startsWith('#')) return entities[name];
  const code = Number(`0${name.slice(1)}`);
  return code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}

const plain = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{DI}/gu, '')
    .replace('’', "'")
    .replace('‐', '-');

/** Text in one width and letter case, with the way back to the offsets of the original. */
function foldKeepingOffsets(original: string) {
  // From each of these offsets in the folded text on, the original is ahead by the matching shift.
  const changes: number[] = [];
  const shifts: number[] = [];
  let shift = 0;
  const text = original
    .replace(irregular, (found, invisible: string | undefined, name: string | undefined, at: number) => {
      const folded = invisible ? '' : plain((name ? entity(name) : found) ?? found);
      if (folded.length === found.length) return folded;
      shift += found.length - folded.length;
      // An invisible run belongs to neither word, so it takes effect half a step late.
      changes.push(at + found.length - shift + (folded ? 0 : 0.5));
      shifts.push(shift);
      return folded;
    })
    .toLowerCase();
  const shiftAt = (offset: number) => shifts[countUpTo(changes, offset) - 1] ?? 0;
  const spanAt = (from: number, to: number): Span => ({
    from: from + shiftAt(from + 0.5),
    to: to + shiftAt(to),
  });
  return { text, spanAt };
}

const foldedProseOf = oncePer((source: Source) => foldKeepingOffsets(layersOf(source).prose));

const wrap = String.raw`[ \t]*\r?\n[ \t]*`;

function compile(word: string) {
  const characters = [...foldKeepingOffsets(word).text.trim().replace(/\s+/g, ' ')];
  const parts = characters.map((character, at) => {
    // A phrase may be wrapped over two lines, but does not run on into the next paragraph.
    if (character === ' ') return String.raw`(?:${wrap}|[ \t]+)`;
    const wraps = unspaced.test(character) && unspaced.test(characters[at + 1] ?? '');
    return character.replace(/[$()*+.?[\\\]^{|}]/, '\\$&') + (wraps ? `(?:${wrap})?` : '');
  });
  return {
    pattern: new RegExp(parts.join('') || '(?!)', 'g'),
    opens: joinsWords(characters[0]),
    closes: joinsWords(characters.at(-1)),
  };
}

const compiled = new Map<string, ReturnType<typeof compile>>();

/** Where a word or phrase is in the prose: in any letter case or width, and whole in spaced scripts. */
export function findWord(source: Source, word: string): Span[] {
  const term = compiled.get(word) ?? compile(word);
  compiled.set(word, term);
  const { pattern, opens, closes } = term;
  const { text, spanAt } = foldedProseOf(source);
  const spans: Span[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const to = pattern.lastIndex;
    const partial = (opens && joinsWords(text[match.index - 1])) || (closes && joinsWords(text[to]));
    if (partial) pattern.lastIndex = match.index + 1;
    else spans.push(spanAt(match.index, to));
  }
  return spans;
}
