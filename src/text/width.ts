import stringWidth from 'string-width';

/** What a person takes for one character, and the terminal cells that it fills. */
export interface Cluster {
  /** In code units. */
  readonly length: number;
  readonly cells: number;
}

const narrow: Cluster = { length: 1, cells: 1 };
const wide: Cluster = { length: 1, cells: 2 };

/** Ranges of characters that never join a neighbour. They spare nearly all text the slow general rules. */
const plainRanges = [
  [0x20, 0x7e, narrow],
  [0x3041, 0x3096, wide],
  [0x4e00, 0x9fff, wide],
  [0x309b, 0x30ff, wide],
  [0x3000, 0x3029, wide],
  [0x2500, 0x25fc, narrow],
  [0xff01, 0xff60, wide],
  [0xa0, 0xac, narrow],
  [0xae, 0x2ff, narrow],
  [0x370, 0x482, narrow],
  [0x2010, 0x2027, narrow],
  [0x2190, 0x22ff, narrow],
  [0x2800, 0x28ff, narrow],
  [0xac00, 0xd7a3, wide],
  [0xff61, 0xff9d, narrow],
] as const;

const plainCells = new Uint8Array(0x10000);
for (const [first, last, { cells }] of plainRanges) plainCells.fill(cells, first, last + 1);

const loneEmoji = /^(?!\p{Regional_Indicator})\p{Emoji_Presentation}$/u;
/** No real cluster is longer. A longer pile of marks is taken in pieces. */
const longestCluster = 64;
const mostRemembered = 4096;
const remembered = new Map<string, Cluster>();
let graphemes: Intl.Segmenter | undefined;

function measure(text: string): Cluster {
  graphemes ??= new Intl.Segmenter();
  const cluster = graphemes.segment(text).containing(0)?.segment ?? text;
  return { length: cluster.length, cells: loneEmoji.test(cluster) ? 2 : stringWidth(cluster) };
}

/** The cluster that starts at this offset. */
export function clusterAt(text: string, at: number): Cluster {
  const cells = plainCells[text.charCodeAt(at)];
  let end = at + 1;
  const goesOn = () => end < text.length && !plainCells[text.charCodeAt(end)];
  if (cells && !goesOn()) return cells === 1 ? narrow : wide;
  while (goesOn() && end - at < longestCluster) end++;
  // One more, since a joiner can reach a plain character.
  const stretch = text.slice(at, end + 1);
  const cluster = remembered.get(stretch) ?? measure(stretch);
  if (remembered.size >= mostRemembered) remembered.clear();
  remembered.set(stretch, cluster);
  return cluster;
}

/** The longest start of a text that fits in `room` cells. */
function fitting(text: string, room: number): Cluster {
  let length = 0;
  let cells = 0;
  while (length < text.length) {
    const cluster = clusterAt(text, length);
    if (cells + cluster.cells > room) break;
    length += cluster.length;
    cells += cluster.cells;
  }
  return { length, cells };
}

/** The cells that a line of text fills. It holds no control characters: see `harmless`. */
export const widthOf = (text: string): number => fitting(text, Infinity).cells;

/** At most `width` cells, with an ellipsis where something was left out. */
export function cut(text: string, width: number): string {
  if (fitting(text, width).length === text.length) return text;
  return width < 1 ? '' : `${text.slice(0, fitting(text, width - 1).length)}…`;
}

/** Exactly `width` cells. */
export function pad(text: string, width: number): string {
  const kept = cut(text, width);
  return kept + ' '.repeat(Math.max(0, width - widthOf(kept)));
}
