import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type ModelRequest, type Reply, startScriptedModel } from '../../src/claude/scripted-model.ts';
import { showItem } from '../../src/operator/show.ts';
import { submit } from '../../src/operator/submit.ts';
import { openProject } from '../../src/project/open-project.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { draftPathIn, isFixer, scriptedEnv } from './claude.ts';
import { scratch, writeFiles } from './scratch.ts';
import { specFolderIn } from './specs.ts';
import { startForTest } from './start-for-test.ts';
import { newDraftIn } from './writing.ts';

const shipped = (path: string) => ({ [path]: readFileSync(join(import.meta.dirname, '../..', path)) });

const words =
  `amber birch cedar delta ember fjord grove heron inlet juniper kelp larch marsh nettle osprey pine quartz
reed sedge thistle umber vale willow yarrow zephyr brook cliff dune fern glade harbour island meadow orchard`.split(
    /\s+/,
  );

/** A paragraph that shares no run of words with another seed's. */
export function prose(seed: string, length = 40) {
  let state = [...seed].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2147483647, 7);
  const next = () => {
    state = (state * 48271) % 2147483647;
    return words[state % words.length];
  };
  return `${Array.from({ length }, next).join(' ')}.`;
}

export const article = (title: string, ...more: string[]) =>
  `---\ntitle: ${title}\n---\n\n${[prose(title), ...more].join('\n\n')}\n`;

export const pass = { text: 'RESULT: PASS' };

/** Fails a draft for as long as it holds the word "dubious" or "hopeless". */
export function wordCritic(request: ModelRequest): Reply {
  const sentence = /This is (dubious|hopeless)[^.]*\./.exec(request.text)?.[0];
  return sentence ? { text: `RESULT: FAIL\n[sources] No source. "${sentence}"` } : pass;
}

/** Cures "dubious". "hopeless" it only rewords. */
const wordFixer = (text: string) =>
  text.replace('This is dubious', 'This is sound').replace('This is hopeless', 'This is hopeless still');

export interface SiteOptions {
  tier?: string;
  agent?: 'claude' | 'none';
  rubric?: string;
  /** A PostgreSQL database, in place of the file store. */
  storeUrl?: string;
  /** More lines for pipeline.yaml. */
  config?: string;
  files?: Record<string, string | Buffer>;
  critic?: (request: ModelRequest) => Reply | Promise<Reply>;
  writer?: (request: ModelRequest) => Reply | Promise<Reply>;
  planner?: (request: ModelRequest) => Reply;
  /** The repaired text, or a reply of the model's own. */
  fixer?: (text: string, request: ModelRequest) => string | Reply;
}

export const checksOnly = '---\nchecks:\n  ban: [game-changer]\n  replace: { utilize: use }\n---\n';

/** A project whose critic and fixer are the real `claude` on a scripted model. */
export async function openSite(options: SiteOptions = {}) {
  const script = {
    critic: options.critic ?? wordCritic,
    fixer: options.fixer ?? wordFixer,
    planner: options.planner,
    writer: options.writer,
  };
  const model = await startScriptedModel(request => {
    if (script.planner && specFolderIn(request)) return script.planner(request);
    if (script.writer && newDraftIn(request)) return script.writer(request);
    if (!isFixer(request)) return script.critic(request);
    if (request.toolResults.length >= 2) return { text: 'Done.' };
    const file_path = draftPathIn(request);
    if (request.toolResults.length === 0) return { tool: 'Read', input: { file_path } };
    const content = script.fixer(readFileSync(file_path, 'utf8'), request);
    return typeof content === 'string' ? { tool: 'Write', input: { file_path, content } } : content;
  });
  onTestFinished(() => model.close());

  const root = scratch({
    '.moai/config/pipeline.yaml': `agent: ${options.agent ?? 'claude'}\n${options.config ?? ''}\ncontent:\n  blog:\n    publish: [{ to: folder, path: published }]\n`,
    '.moai/config/sections/workflow.yaml': `workflow:\n  autonomy_tier: ${options.tier ?? 'automatic'}\n`,
    'rubrics/blog.md': options.rubric ?? `${checksOnly}\n- [sources] Every claim has a source.\n`,
    ...shipped('.claude/agents/critic.md'),
    ...shipped('.claude/skills/fix-draft/SKILL.md'),
    ...options.files,
  });
  const env: NodeJS.ProcessEnv = { ...scriptedEnv(model.url, scratch()), TMPDIR: scratch() };
  if (options.storeUrl) env.MOAI_STORE_URL = options.storeUrl;
  const project = openProject(root, env);
  onTestFinished(() => project.store.close());

  const write = (files: Record<string, string | Buffer>) => writeFiles(root, files);
  const start = (...args: string[]) => startForTest(args, { cwd: root, env });

  return {
    root,
    env,
    project,
    script,
    write,
    start,
    read: (path: string) =>
      existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : undefined,
    reviews: () => model.requests.filter(request => !isFixer(request)),
    repairs: () => model.requests.filter(request => isFixer(request) && request.toolResults.length === 0),
    async submit(name: string, text?: string, by = project) {
      if (text !== undefined) write({ [`drafts/${name}`]: text });
      const [result] = await submit(by, [join(root, 'drafts', name)]);
      if (!result?.value) throw result?.error;
      return result.value;
    },
    run: (jobs = 1) => runPipeline(project, { untilIdle: true, jobs }),
    item: async (id = 1) => (await showItem(project, id)).item,
    timeline: async (id = 1) => (await showItem(project, id)).timeline.map(entry => entry.kind),
    moai: (...args: string[]) => start(...args).ended,
    json: async (...args: string[]) => JSON.parse((await start(...args, '--json').ended).stdout),
  };
}
