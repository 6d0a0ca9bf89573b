import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** One row of the report. */
export interface Figure {
  readonly what: string;
  readonly moai: string;
  /** The peer or baseline, measured in the same run. */
  readonly beside?: string;
  readonly target?: { readonly is: string; readonly met: boolean };
}

export function percentile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? Number.NaN;
}

export const median = (samples: readonly number[]): number => percentile(samples, 0.5);

export const ms = (time: number): string => `${time.toFixed(time < 100 ? 1 : 0)} ms`;

export interface Process {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly input?: string | Buffer;
  /** The exit code that it should have. Anything else fails the benchmark. */
  readonly exits?: number;
}

/** The wall time of one process, in milliseconds. */
export async function timeProcess(file: string, args: readonly string[], options: Process): Promise<number> {
  const { cwd, env, input, exits = 0 } = options;
  const start = performance.now();
  const child = spawn(file, args, { cwd, env, stdio: ['pipe', 'ignore', 'pipe'] });
  let errors = '';
  child.stderr.on('data', text => {
    errors += text;
  });
  // A process may end without reading its input.
  child.stdin.on('error', () => {}).end(input);
  const [code] = await once(child, 'close');
  if (code !== exits)
    throw new Error(`${file} ${args.join(' ').slice(0, 200)} exited with ${code}:\n${errors}`);
  return performance.now() - start;
}

/** The median of each measure. They take turns, so that a busy moment falls on all alike. */
export async function sideBySide<Name extends string>(
  rounds: number,
  measures: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => Promise<number>>(measures).map(([name, measure]) => ({
    name,
    measure,
    samples: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { measure, samples } of entries) samples.push(await measure());
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)])) as Record<
    Name,
    number
  >;
}
