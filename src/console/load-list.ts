import type { Project } from '../project/open-project.ts';
import type { List, ListPane } from './panes.ts';
import type { Cursor } from './state.ts';

const within = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** The index of the row with this order, or of the one that now stands where it stood. */
async function search(orderAt: (index: number) => Promise<number>, order: number, total: number) {
  let low = 0;
  let high = total;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((await orderAt(middle)) < order) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Reads the rows in view, and no others. The cursor stays on its row, wherever that has moved. */
export async function loadList(
  project: Project,
  pane: ListPane,
  cursor: Cursor,
  height: number,
): Promise<{ list: List; cursor: Cursor }> {
  const read = (offset: number, limit: number) => pane.read(project, cursor.filter, { offset, limit });
  const topFor = (index: number, total: number) =>
    within(within(cursor.top, index - height + 1, index), 0, total - height);

  async function indexIn({ rows, total }: List, offset: number): Promise<number> {
    const { on } = cursor;
    if (on === undefined) return cursor.index;
    const at = rows.findIndex(row => row.order >= on);
    if (at > 0 || rows[0]?.order === on) return offset + at;
    return search(async index => (await read(index, 1)).rows[0]?.order ?? Infinity, on, total);
  }

  const guess = topFor(cursor.index, Infinity);
  const first = await read(guess, height);
  const index = within(await indexIn(first, guess), 0, first.total - 1);
  const top = topFor(index, first.total);
  const list = top === guess ? first : await read(top, height);
  const isFollowing = pane.follows && cursor.on === undefined && index === 0;
  return {
    list,
    cursor: { ...cursor, index, top, on: isFollowing ? undefined : list.rows[index - top]?.order },
  };
}
