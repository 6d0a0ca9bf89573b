import { isUnspaced, isWordCharacter } from '../../text/word-characters.ts';
import { oncePer } from '../once-per.ts';
import type { Span } from '../spans.ts';
import { foldKeepingOffsets } from './fold.ts';
import { layersOf, type Source } from './layers.ts';

const joinsWords = (character = ' ') =>
  character === '_' || (isWordCharacter(character.codePointAt(0) ?? 0) && !isUnspaced(character));

const foldedProseOf = oncePer((source: Source) => foldKeepingOffsets(layersOf(source).prose));

const wrap = String.raw`[ \t]*\r?\n[ \t]*`;

function compile(word: string) {
  const characters = [...foldKeepingOffsets(word).text.trim().replace(/\s+/g, ' ')];
  const parts = characters.map((character, at) => {
    // A phrase may be wrapped over two lines, but does not run on into the next paragraph.
    if (character === ' ') return String.raw`(?:${wrap}|[ \t]+)`;
    const wraps = isUnspaced(character) && isUnspaced(characters[at + 1] ?? '');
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
