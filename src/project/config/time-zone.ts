import * as z from 'zod';

/** A machine with a TZ that names no zone runs on UTC. */
export function machineZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isZone(timeZone) ? timeZone : 'UTC';
}

/** An abbreviation is refused though Node may know it: its BST is Bangladesh, and its EST has no summer. */
function isZone(timeZone: string): boolean {
  if (!/^(utc|[a-z]+\/.+)$/i.test(timeZone)) return false;
  // The list lacks other names for a zone, but is ten times as quick to get as a formatter.
  if (Intl.supportedValuesOf('timeZone').includes(timeZone)) return true;
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const timeZoneSchema = () =>
  z
    .string()
    .trim()
    .refine(isZone, 'Name an IANA time zone, such as Asia/Tokyo, Europe/Berlin or UTC.')
    .nullish();
