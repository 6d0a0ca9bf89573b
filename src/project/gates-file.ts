// What the gates need of the configuration, kept so that a hook loads no YAML reader.
import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const gatesFile = '.moai/state/gates.json';

/** Paths are relative to the project's root, or absolute. */
export interface Gates {
  readonly constitution: readonly string[];
  readonly destinations: readonly string[];
}

interface StampedGates extends Gates {
  /** The stamp of each file that the rest was read from. */
  readonly sources: Readonly<Record<string, string>>;
}

/** Differs after any change to a file. Unlike the time of modification, `ctime` cannot be set back. */
export function fileStamp(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : 'missing';
}

/** Notices damage, and an edit by hand. Loading node:crypto would cost more than the rest of a hook. */
function checksum(gates: StampedGates): number {
  const text = JSON.stringify(gates);
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return sum;
}

export const gatesText = (gates: StampedGates): string =>
  `${JSON.stringify({ checksum: checksum(gates), gates })}\n`;

/** Undefined unless the file is whole, and none of its sources has changed. */
export function savedGates(root: string): Gates | undefined {
  try {
    const saved: { checksum: number; gates: StampedGates } = JSON.parse(
      readFileSync(join(root, gatesFile), 'utf8'),
    );
    if (saved.checksum !== checksum(saved.gates)) return undefined;
    const sources = Object.entries(saved.gates.sources);
    return sources.every(([path, stamp]) => fileStamp(resolve(root, path)) === stamp)
      ? saved.gates
      : undefined;
  } catch {
    // The file only saves time: whatever is wrong with it, the configuration has the answer.
    return undefined;
  }
}
