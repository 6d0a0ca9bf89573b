import * as z from 'zod';

/** A machine with a TZ that names no zone runs on UTC. */
function machineZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isZone(timeZone) ? timeZone : 'UTC';
}

/** An abbreviation is refused though Node may know it: its BST is Bangladesh, and its EST has no summer. */
function isZone(timeZone: string): boolean {
  if (!/^(utc|[a-z]+\/.+)$/i.test(timeZone)) return false;
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

let machine: string | undefined;

export const timeZoneSchema = () =>
  z
    .string()
    .trim()
    .refine(isZone, 'Name an IANA time zone, such as Asia/Tokyo, Europe/Berlin or UTC.')
    .nullish();

/** The named zone, or else this machine's. */
export function zoneOr(named: string | null | undefined): string {
  if (named) return named;
  machine ??= machineZone();
  return machine;
}
