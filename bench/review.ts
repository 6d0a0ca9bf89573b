// What a review costs: in bytes sent to the model, and in time added to Claude Code's own.
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type ModelRequest, type Reply, startScriptedModel } from '../src/claude/scripted-model.ts';
import { claudeBin, scriptedEnv } from '../tests/support/claude.ts';
import { articleOf, putDraft } from './drafts.ts';
import { type Figure, ms, sideBySide, timeProcess } from './measure.ts';
import { newProject, put, scratchFolder, timeMoai } from './scratch.ts';

const pass = { text: 'RESULT: PASS' };
const bytesOf = (requests: readonly ModelRequest[]) => requests.reduce((sum, { bytes }) => sum + bytes, 0);
const traffic = (requests: readonly ModelRequest[]) =>
  `${bytesOf(requests)} bytes, ${requests.length} requests`;

/** The least that a main conversation can do: one call of the subagent, which reads one file and answers. */
function delegate(request: ModelRequest, draft: string, rubric: string): Reply {
  if (request.toolResults.length > 0) return pass;
  if (!request.tools.includes('Agent')) return { tool: 'Read', input: { file_path: draft } };
  const prompt = `Review ${draft} against this rubric:\n${rubric}`;
  return {
    tool: 'Agent',
    input: { subagent_type: 'critic', description: 'Review', prompt, run_in_background: false },
  };
}

async function* bytesSent(): AsyncIterable<Figure> {
  let script = (_: ModelRequest): Reply => pass;
  const model = await startScriptedModel(request => script(request));
  const project = await newProject(scriptedEnv(model.url, scratchFolder()), '--autonomy-tier', 'automatic');
  const draft = putDraft(project.cwd, 0);
  const requestsOf = async (run: Promise<unknown>) => run.then(() => model.requests.splice(0));

  const alone = await requestsOf(timeMoai(['review', draft], project));
  await timeMoai(['submit', ...Array.from({ length: 20 }, (_, n) => putDraft(project.cwd, n + 1))], project);
  await requestsOf(timeMoai(['run', '--until-idle'], project));
  const amongOthers = await requestsOf(timeMoai(['review', draft], project));
  const banned = putDraft(project.cwd, 99, `${articleOf(99, 3400)}\nIt is a game-changer.\n`);
  const failing = await requestsOf(timeMoai(['review', banned], { ...project, exits: 1 }));

  script = request => delegate(request, draft, readFileSync(join(project.cwd, 'rubrics/blog.md'), 'utf8'));
  const peer = await requestsOf(timeProcess(claudeBin, ['-p', `Have the critic review ${draft}`], project));
  await model.close();

  for (const [when, own] of Object.entries({ 'nothing published': alone, '20 published': amongOthers })) {
    yield {
      what: `Review of a 3.4 kB draft, ${when}`,
      moai: `${traffic(own)} (1/${(bytesOf(peer) / bytesOf(own)).toFixed(1)})`,
      beside: `critic subagent: ${traffic(peer)}`,
      target: { is: 'one request, 1/8', met: own.length === 1 && bytesOf(own) * 8 <= bytesOf(peer) },
    };
  }
  yield {
    what: 'A draft that fails a check',
    moai: traffic(failing),
    target: { is: 'none', met: failing.length === 0 },
  };
}

/** Records one of moai's launches, and returns a way to time that same launch without moai. */
async function bareLaunch(env: NodeJS.ProcessEnv): Promise<() => Promise<number>> {
  const kept = scratchFolder();
  const recorder = put(
    kept,
    'claude',
    `#!/bin/sh\ncp -R .. "${kept}/scratch"; (cd ..; pwd) >"${kept}/where"; printf '%s\\n' "$@" >"${kept}/args"\n` +
      `node -p 'JSON.stringify(process.env)' >"${kept}/env" </dev/null; tee "${kept}/input" | "${claudeBin}" "$@"\n`,
  );
  chmodSync(recorder, 0o755);
  const project = await newProject({ ...env, MOAI_CLAUDE_BIN: recorder });
  await timeMoai(['review', putDraft(project.cwd, 0)], project);
  const read = (name: string) => readFileSync(join(kept, name), 'utf8');
  const args = read('args').replaceAll(read('where').trim(), join(kept, 'scratch')).trimEnd().split('\n');
  const launch = { cwd: join(kept, 'scratch/files'), env: JSON.parse(read('env')), input: read('input') };
  return () => timeProcess(claudeBin, args, launch);
}

async function* timeAdded(modelMs: number, drafts: number): AsyncIterable<Figure> {
  const model = await startScriptedModel(() => (modelMs > 0 ? setTimeout(modelMs, pass) : pass));
  const env = scriptedEnv(model.url, scratchFolder());
  const bare = await bareLaunch(env);
  const single = await newProject(env);
  const draft = putDraft(single.cwd, 0);
  const figure = (what: string, { moai, claude }: Record<'moai' | 'claude', number>): Figure => ({
    what: `${what}; the model answers in ${modelMs} ms`,
    moai: `${ms(moai)} (+${((moai / claude - 1) * 100).toFixed(1)}%)`,
    beside: `claude alone: ${ms(claude)}`,
    target: { is: '+10%', met: moai <= claude * 1.1 },
  });

  const batch = await sideBySide(3, {
    moai: async () => {
      const project = await newProject(env, '--autonomy-tier', 'automatic');
      await timeMoai(
        ['submit', ...Array.from({ length: drafts }, (_, n) => putDraft(project.cwd, n))],
        project,
      );
      return timeMoai(['run', '--until-idle', '--jobs', '1'], project);
    },
    claude: async () => {
      let total = 0;
      for (let n = 0; n < drafts; n++) total += await bare();
      return total;
    },
  });
  yield figure(`\`run --jobs 1\`, ${drafts} drafts reviewed and published`, batch);
  yield figure(
    '`review`',
    await sideBySide(5, { moai: () => timeMoai(['review', draft], single), claude: bare }),
  );
  await model.close();
}

export async function* benchReview(): AsyncIterable<Figure> {
  yield* bytesSent();
  yield* timeAdded(0, 40);
  yield* timeAdded(2000, 3);
}
