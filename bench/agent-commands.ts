// The commands that start Claude Code or queue work for it, on a small project and a large one.
import { execFileSync } from 'node:child_process';
import { type ModelRequest, type Reply, startScriptedModel } from '../src/claude/scripted-model.ts';
import { scriptedEnv } from '../tests/support/claude.ts';
import { specFiles } from '../tests/support/specs.ts';
import type { Figure } from './measure.ts';
import { timeProof } from './proof.ts';
import { put, scratchFolder, timeMoai } from './scratch.ts';
import { type Size, type Stocked, sizes, stockedProject } from './stocked.ts';
import { asTyped, type Run, timeEach } from './time-runs.ts';

/** A SPEC's coder makes one commit, and every other agent answers with a PASS. */
function script({ text, tools, toolResults }: ModelRequest): Reply {
  const spec = /Implement (SPEC\S+),/.exec(text)?.[1];
  if (!spec || !tools.includes('Bash') || toolResults.length > 0) return { text: 'RESULT: PASS' };
  const command = `touch greet.js ${spec}.txt && git add greet.js ${spec}.txt && git commit -qm "feat: greet"`;
  return { tool: 'Bash', input: { command } };
}

const specId = (number: number) => `SPEC-GREET-${String(number).padStart(3, '0')}`;

function putSpec({ cwd }: Stocked, number: number): string {
  const folder = `.moai/specs/${specId(number)}`;
  for (const [name, text] of Object.entries(specFiles(specId(number)))) put(cwd, `${folder}/${name}`, text);
  return folder;
}

/** A repository in which the first two SPECs are done, and wait to be merged. */
async function projectWithSpecs(size: Size, url: string): Promise<Stocked> {
  const home = scratchFolder();
  put(home, '.gitconfig', '[user]\nname = Bench\nemail = bench@example.com\n');
  const env = scriptedEnv(url, home) as Stocked['env'];
  const project = await stockedProject(size, env, ['--autonomy-tier', 'automatic']);
  for (const args of ['init -q', 'add -A', 'commit -qm Start'])
    execFileSync('git', args.split(' '), { cwd: project.cwd, env });
  const moai = (...args: string[]) => timeMoai(args, project);
  for (const number of [1, 2]) await moai('spec', 'add', putSpec(project, number));
  await moai('run', '--until-idle');
  for (const number of [1, 2]) await moai('approve', specId(number));
  await moai('run', '--until-idle');
  return project;
}

const repeated: Record<string, Run> = {
  ...asTyped('doctor', 'claude -p Hello', 'replay --limit 2 --yes'),
  '`review`, 9 kB and 1 MB': ({ draft }) => ({ args: ['review', draft] }),
  '`write`': (_, round) => ({ args: ['write', `Build caches, part ${round}`] }),
  '`spec new`': (_, round) => ({ args: ['spec', 'new', `Add flag number ${round}`] }),
  '`spec add`': (project, round) => ({ args: ['spec', 'add', putSpec(project, round + 3)] }),
  '`spec diff`': () => ({ args: ['spec', 'diff', specId(1)] }),
};

/** Each run uses up a finished SPEC. */
const merge: Run = (_, round) => ({ args: ['spec', 'merge', specId(round + 1)] });

export async function* benchAgentCommands(): AsyncIterable<Figure> {
  const model = await startScriptedModel(script);
  try {
    const small = await projectWithSpecs(sizes.small, model.url);
    const large = await projectWithSpecs(sizes.large, model.url);
    yield* timeEach({ small, large }, repeated, 3);
    yield* timeEach({ small, large }, { '`spec merge`': merge }, 1);
    // Last, since it may give the projects to another user.
    yield* timeProof({ small, large });
  } finally {
    await model.close();
  }
}
