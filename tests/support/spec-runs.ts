import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type ModelRequest, type Reply, startScriptedModel } from '../../src/claude/scripted-model.ts';
import { approve } from '../../src/operator/answer.ts';
import { showItem } from '../../src/operator/show.ts';
import { addSpec } from '../../src/operator/spec.ts';
import type { InboxRow } from '../../src/pipeline/row.ts';
import { openProject } from '../../src/project/open-project.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { shelves } from '../../src/store/keys.ts';
import { scriptedEnv } from './claude.ts';
import { bash } from './coding.ts';
import { scratch, writeFiles } from './scratch.ts';
import { pass } from './site.ts';
import { specFiles, specFolderIn, under, writing } from './specs.ts';
import { startForTest } from './start-for-test.ts';

export const specId = 'SPEC-GREET-001';
export const greeting = "console.log('hello');\n";
export const stop: Reply = { text: 'I have stopped.' };

/** A call, or a way to make one from the agent's folder. */
export type Move = Reply | ((cwd: string) => Reply | Promise<Reply>);

export const write =
  (name: string, content: string): Move =>
  cwd => ({ tool: 'Write', input: { file_path: join(cwd, name), content } });

export const commit = (subject: string): Reply => bash(`git add -A && git commit -q -m "${subject}"`);

export const implement = [write('greet.js', greeting), commit('feat: greet')];

/** A model that plans and passes any SPEC. Each SPEC's coder and syncer play the moves that they are given. */
export async function startSpecModel() {
  const moves = new Map<string, Move[]>();
  const agentOf = ({ text }: ModelRequest) => {
    const [, coded, synced] = /Implement (SPEC\S+),|(SPEC\S+) is implemented/.exec(text) ?? [];
    return coded ? `coder ${coded}` : `syncer ${synced}`;
  };
  const model = await startScriptedModel(request => {
    if (!request.tools.includes('Bash')) return specFolderIn(request) ? writing(request, specFiles()) : pass;
    const move = moves.get(agentOf(request))?.shift() ?? stop;
    const cwd = /working directory: ([^\\]+)/i.exec(JSON.stringify(request.body))?.[1] ?? '';
    return typeof move === 'function' ? move(cwd) : move;
  });
  onTestFinished(() => model.close());
  return {
    url: model.url,
    play: (agent: 'coder' | 'syncer', next: Move[], id = specId) =>
      void moves.set(`${agent} ${id}`, [...next]),
    requestsOf: (agent: 'coder' | 'syncer', id = specId) =>
      model.requests.filter(
        request => request.tools.includes('Bash') && agentOf(request) === `${agent} ${id}`,
      ),
  };
}

const shipped = [
  'rubrics/plan.md',
  '.claude/agents/plan-auditor.md',
  ...['plan', 'run', 'sync'].map(name => `.claude/skills/${name}-spec/SKILL.md`),
];

const projectFiles = (tier: string, config = '') => ({
  '.moai/config/pipeline.yaml': `checks: [node --test]\n${config}\n`,
  '.moai/config/sections/workflow.yaml': `workflow:\n  autonomy_tier: ${tier}\n`,
  '.gitignore': '.moai/state/\n.moai/work/\n*.local\n',
  'README.md': '# Greeter\n',
  'sum.test.js': "require('node:assert').equal(1 + 1, 2);\n",
  ...Object.fromEntries(shipped.map(path => [path, readFileSync(join(import.meta.dirname, '../..', path))])),
});

export const gitIn =
  (cwd: string, env: NodeJS.ProcessEnv) =>
  (...args: string[]) => {
    const settings = ['user.name=Test', 'user.email=test@example.com', 'safe.directory=*'].flatMap(each => [
      '-c',
      each,
    ]);
    return execFileSync('git', [...settings, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  };

interface Options {
  tier?: string;
  config?: string;
  files?: Record<string, string>;
  /** Where the project lies in its repository. */
  folder?: string;
}

/** A small real repository, whose SPECs the real `claude` works on. */
export async function openSpecSite({ tier = 'automatic', config, files, folder = '.' }: Options = {}) {
  const model = await startSpecModel();
  const top = scratch();
  const root = join(top, folder);
  writeFiles(root, { ...projectFiles(tier, config), ...files });
  const env: NodeJS.ProcessEnv = { ...scriptedEnv(model.url, scratch()), TMPDIR: scratch() };
  const git = gitIn(top, env);
  git('init', '-q', '-b', 'main');
  git('add', '-A');
  git('commit', '-q', '-m', 'Start');
  const project = openProject(root, env);
  onTestFinished(() => project.store.close());

  const run = (jobs = 1) => runPipeline(project, { untilIdle: true, jobs });
  const start = (...args: string[]) => startForTest(args, { cwd: root, env });

  return {
    ...model,
    root,
    project,
    git,
    run,
    start,
    moai: (...args: string[]) => start(...args).ended,
    write: (more: Record<string, string>) => writeFiles(root, more),
    has: (path: string) => existsSync(join(root, path)),
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    item: async (id = 1) => (await showItem(project, id)).item,
    inbox: async () =>
      (await project.store.list<InboxRow>({ prefix: shelves.requests, limit: 100 })).map(row => row.value),
    /** Adds these SPECs, has them audited and gives each its Kickoff Approval. */
    async kickOff(ids = [specId]) {
      const items = [];
      for (const id of ids) {
        writeFiles(root, under(`.moai/specs/${id}`, specFiles(id)));
        items.push((await addSpec(project, join(root, '.moai/specs', id))).item.id);
      }
      await run();
      for (const id of items) await approve(project, `${id}-1`);
    },
  };
}
