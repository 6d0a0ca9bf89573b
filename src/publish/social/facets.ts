// Bluesky finds no link or tag by itself. A post says where they are, in bytes of UTF-8.
import { type Found, findLinks } from '../../text/find-links.ts';

const tag = String.raw`(?<=^|[\s\p{Ps}\p{Pi}、。！？])[#＃](?![\ufe0f\u20e3])[\p{L}\p{M}\p{N}_]+(?:[-・][\p{L}\p{M}\p{N}_]+)*`;
const longestTag = 64;

export function facetsOf(text: string) {
  const facet = ({ from, text: found }: Found, feature: { $type: string; uri?: string; tag?: string }) => {
    const byteStart = Buffer.byteLength(text.slice(0, from));
    return { index: { byteStart, byteEnd: byteStart + Buffer.byteLength(found) }, features: [feature] };
  };
  const links = findLinks(text);
  const inLink = (at: number) => links.some(link => link.from <= at && at < link.from + link.text.length);
  const tags = Array.from(text.matchAll(new RegExp(tag, 'gu')), match => ({
    from: match.index,
    text: match[0],
  })).filter(
    found => /\p{L}/u.test(found.text) && [...found.text].length <= longestTag + 1 && !inLink(found.from),
  );
  return [
    ...links
      .filter(link => URL.canParse(link.text))
      .map(link => facet(link, { $type: 'app.bsky.richtext.facet#link', uri: link.text })),
    ...tags.map(found => facet(found, { $type: 'app.bsky.richtext.facet#tag', tag: found.text.slice(1) })),
  ].sort((a, b) => a.index.byteStart - b.index.byteStart);
}
