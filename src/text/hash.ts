import { createHash } from 'node:crypto';

export const hash = (bytes: Uint8Array | string): string => createHash('sha256').update(bytes).digest('hex');

/** One hash for several values, in order. */
export const hashOf = (...values: unknown[]): string => hash(JSON.stringify(values));
