// Each fixture is a project as a released version left it, stopped in the middle of every step: its store, and its
// repository as `git fast-export --all` gives it. Never change or remake one. A new store format adds another.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '../../src/claude/scripted-model.ts';
import { approve } from '../../src/operator/answer.ts';
import { requeue } from '../../src/operator/decide.ts';
import { listInbox } from '../../src/operator/lists.ts';
import { showItem } from '../../src/operator/show.ts';
import { submit } from '../../src/operator/submit.ts';
import { openProject } from '../../src/project/open-project.ts';
import { runPipeline } from '../../src/runner/run.ts';
import { draftPathIn, isFixer, scriptedEnv } from '../support/claude.ts';
import { startMoai } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { article, wordCritic } from '../support/site.ts';
import { gitIn, greeting, stop } from '../support/spec-runs.ts';
import { specFiles, specFolderIn, writing } from '../support/specs.ts';
import { drafting, newDraftIn, topicIn } from '../support/writing.ts';

const fixture = (name: string) => readFileSync(join(import.meta.dirname, '../fixtures/store-0.1.0', name));

/** By item: its stage in the fixture, and once a runner has carried on. */
const stages = [
  ['done', 'done'],
  ['published', 'published'],
  ['quarantined', 'quarantined'],
  ['discarded', 'discarded'],
  ['published', 'published'],
  ['scheduled', 'published'],
  ['held', 'held'],
  ['waiting', 'waiting'],
  ['published', 'published'],
  ['running', 'done'],
  ['syncing', 'done'],
  ['planning', 'waiting'],
  ['writing', 'published'],
  ['reviewing', 'published'],
  ['repairing', 'published'],
  ['publishing', 'held'],
  ['queued', 'published'],
];

async function openCopy() {
  const model = await startScriptedModel(request => {
    if (request.tools.includes('Bash')) return stop;
    if (specFolderIn(request)) return writing(request, specFiles('SPEC-NEW-001'));
    if (newDraftIn(request)) return drafting(request, article(topicIn(request)));
    if (!isFixer(request)) return wordCritic(request);
    const file_path = draftPathIn(request);
    const mend = { tool: 'Edit', input: { file_path, old_string: 'dubious', new_string: 'sound' } };
    return [{ tool: 'Read', input: { file_path } }, mend][request.toolResults.length] ?? stop;
  });
  onTestFinished(() => model.close());
  const root = scratch({ '.moai/state/moai.db': fixture('moai.db') });
  const env = { ...scriptedEnv(model.url, scratch()), TMPDIR: scratch() };
  const git = gitIn(root, env);
  git('init', '-q', '-b', 'main');
  execFileSync('git', ['fast-import', '--quiet'], { cwd: root, env, input: fixture('repository.export') });
  git('reset', '-q', '--hard');
  const project = openProject(root, env);
  onTestFinished(() => project.store.close());
  const moai = (...args: string[]) => startMoai(args, { cwd: root, env }).ended;
  return {
    root,
    project,
    git,
    moai,
    run: () => runPipeline(project, { untilIdle: true, jobs: 2 }),
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    inbox: async () => (await listInbox(project, {}, { limit: 100 })).rows,
    stages: () => Promise.all(stages.map(async (_, at) => (await showItem(project, at + 1)).item.stage)),
  };
}

test('the store of 0.1.0 is read whole', async () => {
  const site = await openCopy();
  expect(await site.stages()).toEqual(stages.map(([before]) => before));
  expect(await site.inbox()).toMatchObject([{ kind: 'publish', item: 8 }]);
  expect((await showItem(site.project, 3)).item).toMatchObject({
    repairs: 2,
    findings: [{ item: 'sources' }],
  });
  for (const args of [['status'], ['list'], ['log'], ['stats'], ['show', '1'], ['show', '9']])
    expect(await site.moai(...args)).toMatchObject({ code: 0, stderr: '' });
  expect(await submit(site.project, [join(site.root, 'drafts/first.md')], 'blog')).toMatchObject([
    { value: { outcome: 'known', item: { id: 9 } } },
  ]);
});

test('the work in the store of 0.1.0 is carried on, and nothing is sent twice', async () => {
  const site = await openCopy();
  expect(await site.run()).toEqual([]);
  expect(await site.stages()).toEqual(stages.map(([, after]) => after));
  expect(site.read('published/doubtful.md')).toContain('This is sound');
  expect(site.git('show', 'moai/SPEC-RUN-001:greet.js')).toBe(greeting.trim());
  const kinds = (await site.inbox()).map(({ kind }) => kind);
  expect(kinds.sort()).toEqual(['kickoff', 'publish', 'unconfirmed']);

  for (const { id, kind } of await site.inbox()) if (kind !== 'kickoff') await approve(site.project, id);
  site.git('rm', '-q', 'blocked');
  await requeue(site.project, { id: 7 });
  await site.run();
  const now = await site.stages();
  expect([7, 8, 16].map(id => now[id - 1])).toEqual(['published', 'published', 'published']);
  expect(existsSync(join(site.root, 'announced.log'))).toBe(false);
}, 300_000);
