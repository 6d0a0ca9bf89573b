// When a destination may next be sent to.
import { Cron } from 'croner';
import type { Destination } from '../project/config/destination.ts';
import { dayIn } from '../text/local-time.ts';

export interface Pace {
  /** Cron lines. Each time that they name takes one send. */
  readonly slots: readonly string[];
  readonly perDay: number;
  readonly gapMs: number;
  readonly timezone?: string;
}

const networkDefaults = { perDay: 10, gapMinutes: 30 };
/** Long enough for a retry or a restart. A slot that is missed by more is not made up. */
const slotOpenMs = 30 * 60_000;

/** Undefined where nothing holds sends back. Slots are a pace by themselves, so they need no defaults. */
export function paceOf(
  { to, slots, perDay, gapMinutes }: Destination,
  timezone: string | undefined,
): Pace | undefined {
  if (to === 'folder' && !slots && !perDay && !gapMinutes) return undefined;
  const preset = to === 'folder' || slots ? { perDay: Infinity, gapMinutes: 0 } : networkDefaults;
  const gapMs = Math.ceil((gapMinutes ?? preset.gapMinutes) * 60_000);
  return { slots: slots ?? [], perDay: perDay ?? preset.perDay, gapMs, timezone };
}

const firstAfter = (lines: readonly string[], timezone: string | undefined, after: number): number =>
  Math.min(
    ...lines.map(line => new Cron(line, { timezone }).nextRun(new Date(after))?.getTime() ?? Infinity),
  );

/** The first moment from `from` on at which one more send keeps the pace. `sent` is in rising order. */
export function nextOpening(
  { slots, perDay, gapMs, timezone }: Pace,
  sent: readonly number[],
  from: number,
): number {
  const last = sent.at(-1) ?? -Infinity;
  const inSlot = (at: number, since: number) =>
    slots.length === 0 ? at : Math.max(at, firstAfter(slots, timezone, Math.max(since, at - slotOpenMs)));
  const at = inSlot(Math.max(from, last + gapMs), last);
  const capping = sent[sent.length - perDay];
  if (capping === undefined || dayIn(timezone, capping) !== dayIn(timezone, at)) return at;
  const midnight = firstAfter(['0 0 * * *'], timezone, at);
  return inSlot(midnight, midnight - 1);
}
