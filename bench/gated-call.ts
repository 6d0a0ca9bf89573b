// What the gate adds to each tool call of an agent that moai started.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { runCoder } from '../src/agents/coder.ts';
import { startScriptedModel } from '../src/claude/scripted-model.ts';
import { openProject } from '../src/project/open-project.ts';
import { claudeBin, scriptedEnv } from '../tests/support/claude.ts';
import { commitProject } from './hook.ts';
import { type Figure, median, ms, type Process, sideBySide, timeProcess } from './measure.ts';
import { installPeer } from './peers.ts';
import { newProject, put, scratchFolder, timeMoai } from './scratch.ts';

const peerVersion = '2.4.5';
const calls = 30;
const rounds = 9;
const prompt = 'Do the work.';

/** The same programs, less bubblewrap. moai sandboxes every command where it can, and the peer never does. */
function withoutSandbox(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const PATH = scratchFolder();
  const folders = (env.PATH ?? '').split(delimiter).filter(existsSync).reverse();
  const programs = new Map(
    folders.flatMap(folder => readdirSync(folder).map(name => [name, folder] as const)),
  );
  programs.delete('bwrap');
  for (const [name, folder] of programs) symlinkSync(join(folder, name), join(PATH, name));
  return { ...env, PATH };
}

/** An unattended agent always works in a clone, where the client loads none of the project's command hooks. */
function cloneOf({ cwd, env }: Process): string {
  commitProject({ cwd, env });
  execFileSync('git', ['clone', '-q', '.', '.moai/work/1'], { cwd, env });
  return join(cwd, '.moai/work/1');
}

export async function* benchGatedCall(): AsyncIterable<Figure> {
  const peerBin = join(installPeer('cc-safety-net', peerVersion), '../.bin/cc-safety-net');
  let times: number[] = [];
  const model = await startScriptedModel(({ toolResults }) => {
    times.push(performance.now());
    if (toolResults.length === calls) return { text: 'Done.' };
    return { tool: 'Bash', input: { command: `echo step ${toolResults.length}` } };
  });

  /** The median time from one request of the model to the next. */
  const gapIn = (run: () => Promise<unknown>) => async () => {
    times = [];
    await run();
    const results = model.requests.splice(0).at(-1)?.toolResults ?? [];
    if (results.length !== calls || results.some(({ isError }) => isError)) {
      throw new Error(`Not every call ran: ${JSON.stringify(results.at(-1))}`);
    }
    return median(times.slice(1).map((time, index) => time - (times[index] ?? time)));
  };

  const whole = scriptedEnv(model.url, scratchFolder());
  const env = withoutSandbox(whole);
  const sandboxed = await newProject(whole, '--autonomy-tier', 'automatic');
  const site = await newProject(env, '--autonomy-tier', 'automatic');
  const project = openProject(site.cwd, env);
  const workspace = cloneOf(site);
  const options = {
    env,
    model: { model: 'sonnet', effort: 'low' },
    limits: { turns: 2 * calls, seconds: 300, silenceSeconds: 60, launchUsd: 100 },
  } as const;
  const args = ['-p', prompt, '--model', 'sonnet', '--effort', 'low', '--permission-mode', 'acceptEdits'];
  const guarded = scratchFolder();
  const hook = { type: 'command', command: `node "${peerBin}" hook --claude-code` };
  put(guarded, '.claude/settings.json', JSON.stringify({ hooks: { PreToolUse: [{ hooks: [hook] }] } }));
  const bare = scratchFolder();

  const gaps = await sideBySide(rounds, {
    none: gapIn(() => timeProcess(claudeBin, args, { cwd: bare, env })),
    unattended: gapIn(() => runCoder({ project, cwd: workspace, workspace, spec: 1, prompt }, options)),
    attended: gapIn(() => timeMoai(['claude', ...args], site)),
    sandboxed: gapIn(() => timeMoai(['claude', ...args], sandboxed)),
    peer: gapIn(() => timeProcess(claudeBin, args, { cwd: guarded, env })),
  }).finally(() => Promise.all([model.close(), project.store.close()]));

  const peerAdds = gaps.peer - gaps.none;
  const launches = { 'an unattended agent': gaps.unattended, '`moai claude -p`': gaps.attended };
  for (const [launch, gap] of Object.entries(launches)) {
    const adds = gap - gaps.none;
    yield {
      what: `Added to a tool call in ${launch}`,
      moai: `${ms(adds)} (${(adds / peerAdds).toFixed(2)} of the peer's)`,
      beside: `cc-safety-net ${peerVersion}: ${ms(peerAdds)}; a call with no hook takes ${ms(gaps.none)}`,
      target: { is: '1/8', met: adds * 8 <= peerAdds },
    };
  }
  yield {
    what: 'Added in `moai claude -p` by the gate and the sandbox together',
    moai: ms(gaps.sandboxed - gaps.none),
  };
}
