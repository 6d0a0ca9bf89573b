/** A text folded and without its spaces, with the way back to the original. */
export interface Letters {
  readonly letters: string;
  /** For each code unit of `letters`, the offsets of the character that it came from. */
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

// Decomposing, unlike composing, works one character at a time: ｶﾞ and ガ both become カ and a mark.
const foldCharacter = (character: string): string =>
  character
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, '')
    .replace(/[‘’“”"]/g, "'")
    .replace(/[‐-―−]/g, '-')
    .replace('ς', 'σ');

const folds = new Map<string, string>();

export function lettersOf(text: string): Letters {
  const parts: string[] = [];
  const starts: number[] = [];
  const ends: number[] = [];
  let offset = 0;
  for (const character of text) {
    let folded = folds.get(character);
    if (folded === undefined) {
      folded = foldCharacter(character);
      folds.set(character, folded);
    }
    parts.push(folded);
    for (let unit = 0; unit < folded.length; unit++) {
      starts.push(offset);
      ends.push(offset + character.length);
    }
    offset += character.length;
  }
  return { letters: parts.join(''), starts, ends };
}

const markup = new RegExp(
  [
    /^[ \t>]{0,16}(?:#{1,6}|[-+*]|\d{1,3}[.)])[ \t]/, // headings and list items
    /\[\^[^[\]\s]+\]/, // footnote marks
    /\]\((?:[^()\n]|\([^()\n]*\))*\)|\]\[[^[\]\n]*\]/, // link targets
    /<\/?[a-zA-Z][^<>\n]*>/, // tags
    /!\[|[*_~`[\]>|\\]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** The text with spaces where its Markdown markup was. It works on a fragment, as a parser does not. */
export const withoutMarkup = (text: string): string => text.replace(markup, mark => ' '.repeat(mark.length));
