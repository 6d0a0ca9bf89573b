/** `2025-03-01 08:30:00`, on this machine's clock. */
export const localTime = (at: number): string =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');

const dayFormats = new Map<string, Intl.DateTimeFormat>();

/** `2025-03-01`: the calendar day in an IANA time zone, or else on this machine's clock. */
export function dayIn(timeZone: string | undefined, at: number): string {
  if (!timeZone) return localTime(at).slice(0, 10);
  // Swedish writes dates as ISO 8601 does.
  const format = dayFormats.get(timeZone) ?? new Intl.DateTimeFormat('sv-SE', { timeZone });
  dayFormats.set(timeZone, format);
  return format.format(at);
}

/** `2025-03-01 08:30`, on this machine's clock. */
export const localMinute = (at: number): string => localTime(at).slice(0, 16);

/** Whether a past event lies over a day ahead, as it does only when the clock was wrong at the time. */
export const isMisdated = (at: number, now: number): boolean => at - now > 24 * 3_600_000;
