import { followLog, readLog } from '../../operator/log.ts';
import { itemNamed } from '../../operator/show.ts';
import type { LoggedEntry } from '../../pipeline/log-entry.ts';
import { readItem } from '../../store/items.ts';
import { entryLines } from '../lines.ts';
import { type Flags, limitOf, report } from '../output.ts';
import { withProject } from '../session.ts';
import { stopSignal } from '../stop-signal.ts';

type LogFlags = Flags & { readonly follow?: boolean; readonly item?: string; readonly limit?: number };

export const log = (flags: LogFlags) =>
  withProject(async project => {
    const item =
      flags.item === undefined
        ? undefined
        : (await readItem(project.store, await itemNamed(project, flags.item))).value.id;
    const entries = (await readLog(project, { item, reverse: true, limit: limitOf(flags) })).reverse();
    if (!flags.follow) {
      return report(flags, entries, () =>
        entries.length > 0 ? entries.flatMap(entryLines) : ['Nothing has happened yet.'],
      );
    }

    const show = (entry: LoggedEntry) => report(flags, entry, () => entryLines(entry));
    entries.forEach(show);
    const awake = setInterval(() => {}, 2 ** 30);
    await new Promise((resolve, reject) => {
      const stop = followLog(project, { item, after: entries.at(-1)?.seq ?? 0 }, show, reject);
      process.stdout.once('error', () => resolve(stop()));
      stopSignal().addEventListener('abort', () => resolve(stop()));
    }).finally(() => clearInterval(awake));
  });
