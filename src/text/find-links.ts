export interface Found {
  readonly from: number;
  readonly text: string;
}

const plain = String.raw`[\w\-.~:/?#@!$&'*+,;=%|]`;
// Japanese runs on after a link with no space. It is part of the link only where a path's segment starts,
// and a particle starts none.
const foreign = String.raw`(?<=[/=#_(-])(?![\p{ASCII}\p{sc=Hiragana}])[\p{L}\p{M}\p{N}]+|(?![\p{ASCII}])[\p{sc=Latin}]`;
const part = `(?:${plain}|${foreign})`;
// Not a literal: it is slow to compile, and only posts need it.
const link = String.raw`(?<![A-Za-z\d])https?://(?=[\p{L}\d])(?:${part}|\(${part}*\))+(?<![.,:;!?'*~|])`;

/** The web addresses in plain text, without the punctuation that follows them. */
export const findLinks = (text: string): Found[] =>
  Array.from(text.matchAll(new RegExp(link, 'giu')), match => ({ from: match.index, text: match[0] }));
