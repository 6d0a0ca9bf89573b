// Everything that needs no model, on a small project and a large one.
import { cli } from '../tests/support/command.ts';
import { growing, hooks, others, quick } from './command-runs.ts';
import { putDraft } from './drafts.ts';
import { type Figure, ms, sideBySide } from './measure.ts';
import { mb, peakMemory } from './peak-memory.ts';
import { timePanes, timeRoutes } from './screens.ts';
import { publishedText, type Stocked, sizes, stockedProject } from './stocked.ts';
import { figuresOf, type Run, timeEach, timer } from './time-runs.ts';

type Projects = Record<keyof typeof sizes, Stocked>;

/** What a tenth of the large input adds to the small one is too little to measure well, so whole runs are compared. */
async function growthOf(what: string, run: Run, { tenth, large }: Projects): Promise<Figure> {
  const times = await sideBySide(3, { tenth: timer(tenth, run), large: timer(large, run) });
  const memoryIn = (project: Stocked) => {
    const { args, ...options } = run(project, 0);
    return peakMemory([cli, ...args], { ...project, ...options });
  };
  const [less, more] = [await memoryIn(tenth), await memoryIn(large)];
  return {
    what: `${what.split(',')[0]}, from a tenth of the large input to all of it`,
    moai: `${ms(times.tenth)} to ${ms(times.large)}; ${mb(less)} to ${mb(more)}`,
    target: { is: 'at most 10x', met: times.large <= 10 * times.tenth && more <= 10 * less },
  };
}

async function duplicateCheck({ tenth, large }: Projects): Promise<Figure> {
  const copyIn = (project: Stocked) => {
    const copy = putDraft(project.cwd, 99, `${publishedText(2)}\nOne more line.\n`);
    return timer(project, () => ({ args: ['check', copy], exits: 1 }));
  };
  const { few, many } = await sideBySide(7, { few: copyIn(tenth), many: copyIn(large) });
  return {
    what: '`check` finds a near-duplicate among 200 and 2,000 articles',
    moai: `${ms(few)}; ${ms(many)}`,
    target: { is: 'within 20%', met: many <= 1.2 * few },
  };
}

export async function* benchCommands(): AsyncIterable<Figure> {
  const small = await stockedProject(sizes.small);
  const tenth = await stockedProject(sizes.tenth);
  const large = await stockedProject(sizes.large);
  const projects = { small, tenth, large };
  yield* timeEach(projects, quick, 11, 3);
  yield* timeEach(projects, { ...growing, ...hooks }, 3);
  for (const [what, run] of Object.entries(growing)) yield await growthOf(what, run, projects);
  yield {
    what: '`import`, 20, 200 and 2,000 articles',
    moai: [small, tenth, large].map(({ importMs }) => ms(importMs)).join('; '),
    target: { is: 'at most 10x', met: large.importMs <= 10 * tenth.importMs },
  };
  yield await duplicateCheck(projects);
  await timePanes(tenth);
  for (const time of [timePanes, timeRoutes]) yield* figuresOf(await time(small), await time(large));
  yield* timeEach(projects, others, 3);
}
