import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Process, timeProcess } from './measure.ts';
import { put, scratchFolder } from './scratch.ts';

/** The most memory that Node held while it ran with these arguments, in megabytes. */
export async function peakMemory(args: readonly string[], options: Process): Promise<number> {
  const folder = scratchFolder();
  // Not maxRSS, which starts from the size of the process that forked it.
  const probe = put(
    folder,
    'probe.cjs',
    `const fs = require('node:fs');
process.on('exit', () => fs.writeFileSync(__dirname + '/status', fs.readFileSync('/proc/self/status')));`,
  );
  await timeProcess(process.execPath, ['--require', probe, ...args], options);
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(join(folder, 'status'), 'utf8'))?.[1]) / 1024;
}

export const mb = (size: number): string => `${Math.round(size)} MB`;
