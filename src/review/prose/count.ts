import { isUnspaced } from '../../text/word-characters.ts';
import { rewrite } from '../spans.ts';

const segmenters: Partial<Record<'grapheme' | 'word', Intl.Segmenter>> = {};

/** Intl.Segmenter copies its whole input for each segment, so it is given a little at a time. */
function* segmentsOf(text: string, granularity: 'grapheme' | 'word') {
  segmenters[granularity] ??= new Intl.Segmenter('ja', { granularity });
  for (let at = 0; at < text.length; ) {
    const segments = [...segmenters[granularity].segment(text.slice(at, at + 256))];
    // The cut may have split the last segment, or a character that would have joined the one before it.
    if (at + 256 < text.length) segments.splice(Math.max(1, segments.length - 2));
    for (const segment of segments) at += segment.segment.length;
    yield* segments;
  }
}

const simple = ' -~ぁ-ゖァ-ー一-鿿、。';
// Stretches with a character that may join its neighbour. All others count one each.
const joinable = new RegExp(`[${simple}]?(?:[^${simple}\\n]+[${simple}]?)+`, 'g');

/** Characters as a reader sees them: an emoji or an accented letter is one. */
export function countCharacters(text: string): number {
  let count = text.length;
  for (const [run] of text.matchAll(joinable)) {
    for (const { segment } of segmentsOf(run, 'grapheme')) count -= segment.length - 1;
  }
  return count;
}

export function countWords(text: string): number {
  let count = 0;
  for (const [token] of text.normalize().matchAll(/\S+/g)) {
    if (!isUnspaced(token)) count += Number(/[\p{L}\p{N}]/u.test(token));
    else for (const { isWordLike } of segmentsOf(token, 'word')) count += Number(isWordLike);
  }
  return count;
}

// Not a literal: it is slow to compile, and only posts for X need it.
const anyEmoji = String.raw`\p{RGI_Emoji}`;

const twitterText = async () => (await import('twitter-text')).default;

/** No link holds a space or is longer than this, so the pieces can be counted one by one, in linear time. */
const piecesOf = (text: string) => text.match(/\S{1,4096}|\s+/g) ?? [];

/** As X counts: a link is 23, and an emoji or a Japanese character 2. */
export async function countForX(text: string): Promise<number> {
  const { parseTweet } = await twitterText();
  // The library overcounts emoji that are newer than it is, so each becomes another character of weight 2.
  const emoji = new RegExp(anyEmoji, 'gv');
  return piecesOf(text.replace(emoji, '、')).reduce(
    (sum, piece) => sum + parseTweet(piece).weightedLength,
    0,
  );
}

/** As Mastodon counts: a link is 23, and a mention's server is free. */
export async function countForMastodon(text: string): Promise<number> {
  const { extractUrlsWithIndices } = await twitterText();
  const shortened = piecesOf(text).map(piece => {
    const links = (piece.includes('://') ? extractUrlsWithIndices(piece) : [])
      .filter(({ url }) => /^https?:/i.test(url))
      .map(({ indices: [from, to] }) => ({ from, to }));
    return rewrite(piece, links, () => 'x'.repeat(23)).replace(/(?<![\w/])(@\w+)@[\w.-]*\w/g, '$1');
  });
  return countCharacters(shortened.join(''));
}
