// Everything that needs no model, on a small project and a large one.
import { join } from 'node:path';
import { cli } from '../tests/support/command.ts';
import { putDraft, technicalArticleOf } from './drafts.ts';
import { type Figure, ms, type Process, sideBySide, timeProcess } from './measure.ts';
import { mb, peakMemory } from './peak-memory.ts';
import { scratchFolder, timeMoai } from './scratch.ts';
import { timePanes, timeRoutes } from './screens.ts';
import { publishedText, type Size, type Stocked, stockedProject } from './stocked.ts';

const sizes = {
  small: { items: 100, articles: 20, draftBytes: 9000, commandBytes: 40 },
  tenth: { items: 1000, articles: 200, draftBytes: 99_000, commandBytes: 10_000 },
  large: { items: 10_000, articles: 2000, draftBytes: 990_000, commandBytes: 100_000 },
} satisfies Record<string, Size>;

type Projects = Record<keyof typeof sizes, Stocked>;

/** What to run in a project. Each round gets a number of its own, from 0. */
type Run = (project: Stocked, round: number) => Partial<Process> & { readonly args: readonly string[] };

const asTyped = (...lines: string[]): Record<string, Run> =>
  Object.fromEntries(lines.map(line => [`\`${line}\``, () => ({ args: line.split(' ') })]));

/** Of each ten seeded items, the eighth waits and the ninth is quarantined. */
const waiting = (round: number) => 10 * round + 8;
const setAside = (round: number) => String(10 * round + 9);

const quick: Record<string, Run> = {
  ...asTyped('--help', 'status', 'list', 'inbox', 'tier'),
  '`explain`': () => ({ args: ['explain', 'git status && npm test 2>&1 | tail -20'] }),
};

const growing: Record<string, Run> = {
  '`check`, 9 kB and 1 MB': ({ draft }) => ({ args: ['check', draft] }),
  '`explain`, 40 B and 100 kB': ({ command }) => ({ args: ['explain', command] }),
  'The hook, 40 B and 100 kB': ({ cwd, command }) => ({
    args: ['hook', 'PreToolUse'],
    input: JSON.stringify({ cwd, hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }),
  }),
  ...asTyped('stats', 'list --json'),
};

const others: Record<string, Run> = {
  ...asTyped(
    'show 9',
    'log',
    'log --item 9',
    'allowed',
    'accept',
    'goal arm true',
    'goal status',
    'goal clear',
    'run --dry-run',
  ),
  ...asTyped('run --until-idle', 'uninit --dry-run', 'completion bash', 'kill', 'resume'),
  '`init`': () => ({ args: ['init', '--yes', scratchFolder()] }),
  '`demo`': () => ({ args: ['demo', join(scratchFolder(), 'demo')] }),
  '`tier TIER`': (_, round) => ({ args: ['tier', round % 2 === 0 ? 'automatic' : 'semi-auto'] }),
  '`approve`': (_, round) => ({ args: ['approve', `${waiting(round)}-1`] }),
  '`reject`': (_, round) => ({ args: ['reject', `${waiting(round + 4)}-1`, '--note', 'No source.'] }),
  '`requeue`': (_, round) => ({ args: ['requeue', setAside(round)] }),
  '`quarantine`': (_, round) => ({ args: ['quarantine', setAside(round)] }),
  '`discard`': (_, round) => ({ args: ['discard', setAside(round)] }),
  '`override`': (_, round) => ({ args: ['override', setAside(round + 4), '--note', 'Our own figure.'] }),
  '`edit`': ({ env }, round) => ({
    args: ['edit', setAside(round + 4)],
    env: { ...env, EDITOR: 'echo More. >>' },
  }),
  '`submit`, 9 kB and 1 MB': ({ cwd, size }, round) => ({
    args: ['submit', putDraft(cwd, round + 1, technicalArticleOf(5000 + round, size.draftBytes))],
  }),
  '`store copy`': () => ({
    args: ['store', 'copy', '.moai/state/moai.db', join(scratchFolder(), 'copy.db')],
  }),
};

function timer(project: Stocked, run: Run): () => Promise<number> {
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

async function* timeEach(projects: Projects, runs: Record<string, Run>, rounds: number, most?: number) {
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
  yield* timeEach(projects, growing, 3);
  for (const [what, run] of Object.entries(growing)) yield await growthOf(what, run, projects);
  yield {
    what: '`import`, 20, 200 and 2,000 articles',
    moai: [small, tenth, large].map(({ importMs }) => ms(importMs)).join('; '),
    target: { is: 'at most 10x', met: large.importMs <= 10 * tenth.importMs },
  };
  yield await duplicateCheck(projects);
  await timePanes(tenth);
  for (const time of [timePanes, timeRoutes]) {
    const [onSmall, onLarge] = [await time(small), await time(large)];
    for (const [what, taken] of Object.entries(onSmall))
      yield { what, moai: both(taken, onLarge[what] ?? Number.NaN) };
  }
  yield* timeEach(projects, others, 3);
}
