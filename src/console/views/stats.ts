import { inConsole } from '../../operator/next-steps.ts';
import { newReading, type Reading, readOn } from '../../operator/stats.ts';
import { type StatsLine, statsLines } from '../../operator/stats-text.ts';
import { statsOf } from '../../pipeline/stats.ts';
import type { Store } from '../../store/store.ts';
import { type Document, isNarrow, type Paragraph, stillReading } from '../draw/document.ts';
import { span } from '../draw/line.ts';
import type { Data } from '../state.ts';

interface Known {
  readonly reading: Reading;
  drawn?: { readonly from: string; readonly document: Document };
}

const byStore = new WeakMap<Store, Known>();

const paragraphOf = ({ label, text, isChart }: StatsLine): Paragraph => ({
  lead: span(label, label.startsWith(' ') ? undefined : 'strong'),
  line: [span(inConsole(text.trimEnd()), isChart ? 'accent' : undefined)],
});

/** Reads only what the log has gained, and works the figures out again only then, or once a minute. */
export async function statsView({ project: { store, now } }: Data, width: number): Promise<Document> {
  const known = byStore.get(store) ?? { reading: newReading() };
  byStore.set(store, known);
  if (!(await readOn(store, known.reading))) return stillReading;
  const from = `${known.reading.seq} ${Math.floor(now() / 60_000)} ${isNarrow(width)}`;
  if (known.drawn?.from !== from) {
    const lines = statsLines(statsOf(known.reading.ledger, {}, now()), isNarrow(width));
    known.drawn = { from, document: lines.map(paragraphOf) };
  }
  return known.drawn.document;
}
