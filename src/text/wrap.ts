import { clusterAt } from './width.ts';

const neverFirst = new Set(' 、。，．・：；！？）」』】〉》ーぁぃぅぇぉっゃゅょァィゥェォッャュョ,.;:!?)');
const neverLast = new Set('（「『【〈《(');

/**
 * One line of text as rows of at most `width` cells. Rows end after a space, or between Japanese characters,
 * where they can. Joined again they are the text: not even a space is dropped.
 */
export function wrap(text: string, width: number): string[] {
  const rows: string[] = [];
  let start = 0;
  let lastBreak = 0;
  let cells = 0;
  let afterWide = false;
  for (let at = 0; at < text.length; ) {
    const cluster = clusterAt(text, at);
    const isWide = cluster.cells > 1;
    const mayBreak = isWide || afterWide || text[at - 1] === ' ';
    if (mayBreak && !neverFirst.has(text.charAt(at)) && !neverLast.has(text.charAt(at - 1))) lastBreak = at;
    if (cells + cluster.cells > width && at > start) {
      at = lastBreak > start ? lastBreak : at;
      rows.push(text.slice(start, at));
      start = at;
      cells = 0;
      continue;
    }
    cells += cluster.cells;
    at += cluster.length;
    afterWide = isWide;
  }
  rows.push(text.slice(start));
  return rows;
}
