// Times a table of commands on the small and the large project.
import { type Figure, ms, type Process, sideBySide, timeProcess } from './measure.ts';
import { timeMoai } from './scratch.ts';
import type { Stocked } from './stocked.ts';

export type Projects = Readonly<Record<'small' | 'large', Stocked>>;

/** What to run in a project. Each round gets a number of its own, from 0. */
export type Run = (
  project: Stocked,
  round: number,
) => Partial<Process> & { readonly args: readonly string[] };

export const asTyped = (...lines: string[]): Record<string, Run> =>
  Object.fromEntries(lines.map(line => [`\`${line}\``, () => ({ args: line.split(' ') })]));

export function timer(project: Stocked, run: Run): () => Promise<number> {
  let round = 0;
  return () => {
    const { args, ...options } = run(project, round++);
    return timeMoai(args, { ...project, ...options });
  };
}

/** The first run of a command fills its code cache, and is not counted. */
async function timeOn(projects: Projects, run: Run, rounds: number) {
  const small = timer(projects.small, run);
  await small();
  const bare = () => timeProcess(process.execPath, ['-e', '0'], projects.small);
  return sideBySide(rounds, { small, large: timer(projects.large, run), bare });
}

const both = (small: number, large: number) => `small ${ms(small)}; large ${ms(large)}`;

export async function* timeEach(
  projects: Projects,
  runs: Record<string, Run>,
  rounds: number,
  most?: number,
) {
  for (const [what, run] of Object.entries(runs)) {
    const { small, large, bare } = await timeOn(projects, run, rounds);
    const ratio = Math.max(small, large) / bare;
    yield {
      what,
      moai: `${both(small, large)} (${ratio.toFixed(1)}x)`,
      beside: `node -e 0: ${ms(bare)}`,
      ...(most && { target: { is: `${most}x node -e 0`, met: ratio <= most } }),
    };
  }
}

/** For times that were taken on one project and then on the other. */
export const figuresOf = (small: Record<string, number>, large: Record<string, number>): Figure[] =>
  Object.entries(small).map(([what, time]) => ({ what, moai: both(time, large[what] ?? Number.NaN) }));
