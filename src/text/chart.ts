// Charts of block characters, which need no colour. A share is from 0 to 1.
const eighthsAcross = ' ▏▎▍▌▋▊▉█';
const eighthsUp = ' ▁▂▃▄▅▆▇█';

/** Anything above nothing shows, and only the whole fills the room. */
function eighthsOf(share: number, cells: number): number {
  if (share <= 0 || share >= 1) return share <= 0 ? 0 : cells * 8;
  return Math.min(cells * 8 - 1, Math.max(1, Math.round(share * cells * 8)));
}

const cellOf = (blocks: string, eighths: number, cell: number) =>
  blocks.charAt(Math.min(8, Math.max(0, eighths - cell * 8)));

/** Exactly `width` cells. */
export const bar = (share: number, width: number): string =>
  Array.from({ length: width }, (_, cell) => cellOf(eighthsAcross, eighthsOf(share, width), cell)).join('');

/** Rows from the top, with a column for each share. On the lowest, `_` is nought and `·` is no data. */
export function columns(shares: readonly (number | null)[], height: number): string[] {
  const mark = (share: number | null, row: number) => {
    if (row === 0 && !share) return share === null ? '· ' : '__';
    return cellOf(eighthsUp, eighthsOf(share ?? 0, height), row).repeat(2);
  };
  return Array.from({ length: height }, (_, row) =>
    shares.map(share => mark(share, row)).join(' '),
  ).reverse();
}
