// The line of sends that wait for each destination, oldest item first.
import { noted } from '../../pipeline/moves.ts';
import type { Row } from '../../pipeline/row.ts';
import type { Wait } from '../../pipeline/send.ts';
import type { Config } from '../../project/config.ts';
import { type Project, stampOf } from '../../project/open-project.ts';
import { kindOf } from '../../publish/destinations.ts';
import { nextOpening, paceOf } from '../../publish/pace.ts';
import { readChannel } from '../../store/channels.ts';
import { scan } from '../../store/commits.ts';
import { moveItem } from '../../store/items.ts';
import { shelves } from '../../store/keys.ts';
import type { Entry } from '../../store/store.ts';

/** Returns a function that gives each send in turn the next opening at its destination. It stores nothing. */
export function openTimetable({ store }: Project, { content, timezone }: Config, now: number) {
  const lines = new Map<string, { times: number[]; notBefore: number }>();
  const lineOf = async (channel: string) => {
    const { timesBy, notBefore } = await readChannel(store, channel);
    return { times: timesBy(now), notBefore };
  };
  return async (type: string, wait: Omit<Wait, 'at'>): Promise<number> => {
    const from = Math.max(now, wait.notBefore ?? 0);
    const options = content[type]?.publish.find(each => kindOf(each).name(each) === wait.channel);
    const pace = options && paceOf(options, timezone);
    if (!pace || wait.aside) return from;
    const line = lines.get(wait.channel) ?? (await lineOf(wait.channel));
    lines.set(wait.channel, line);
    const at = nextOpening(pace, line.times, Math.max(from, line.notBefore));
    line.times.push(at);
    return at;
  };
}

export const sendingRows = ({ store }: Project): AsyncGenerator<Entry<Row>> =>
  scan<Row>(store, { prefix: shelves.due('sending') }, 64);

/** The time for one item's send, after those of the older items that wait for the same channel. */
export async function turnOf(
  project: Project,
  config: Config,
  { id, type }: Pick<Row, 'id' | 'type'>,
  wait: Omit<Wait, 'at'>,
  now: number,
): Promise<number> {
  const place = openTimetable(project, config, now);
  for await (const { value: row } of sendingRows(project)) {
    if (row.id >= id) break;
    for (const ahead of row.waits ?? []) if (ahead.channel === wait.channel) await place(row.type, ahead);
  }
  return place(type, wait);
}

/** Times are shown to the minute. A runner that wakes a little early finds the exact time by itself. */
const closeEnoughMs = 60_000;

/** Corrects the stored times after downtime, a change of pace, or an item's leaving the line. */
export async function retime(project: Project, config: Config, rows: readonly Row[]): Promise<void> {
  const now = project.now();
  const place = openTimetable(project, config, now);
  for (const row of rows) {
    const waits: Wait[] = [];
    for (const wait of row.waits ?? []) {
      const at = await place(row.type, wait);
      const isRight = Math.abs(at - Math.max(now, wait.at)) < closeEnoughMs && (at > now || wait.at <= now);
      waits.push(isRight ? wait : { ...wait, at });
    }
    if (waits.every((wait, index) => wait === row.waits?.[index])) continue;
    await moveItem(project.store, row.id, stampOf(project), item =>
      item.stage === 'scheduled' && JSON.stringify(item.waits) === JSON.stringify(row.waits)
        ? noted({ ...item, waits })
        : noted(item),
    );
  }
}
