// From a topic to a published draft, with the real claude.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { queueTopic } from '../../src/operator/write.ts';
import { afterDecision } from '../../src/pipeline/decisions.ts';
import { currentVersion } from '../../src/pipeline/item.ts';
import { stepOf } from '../../src/pipeline/next-step.ts';
import { gitSite } from '../support/git-site.ts';
import { article, checksOnly, openSite, prose, type SiteOptions } from '../support/site.ts';
import { drafting, topicIn, writerFiles } from '../support/writing.ts';

async function open(options: SiteOptions = {}) {
  const site = await openSite({
    writer: request => drafting(request, article(topicIn(request))),
    ...options,
    files: { ...writerFiles, ...options.files },
  });
  return {
    ...site,
    queue: (topic: string) => queueTopic(site.project, topic),
    names: () => readdirSync(join(site.root, 'published')).sort(),
  };
}

test('a topic is written, reviewed and published, and the critic hears nothing of the writer', async () => {
  const site = await open({ files: { 'rubrics/facts.md': 'We began in Kyoto.' } });
  await site.submit('old.md', article('An older piece'));
  await site.run();
  let seen = { task: '', stage: '', tools: [] as readonly string[] };
  site.script.writer = async request => {
    seen = { task: request.text, stage: (await site.item(2)).stage, tools: request.tools };
    return drafting(request, article('Faster builds'), 'hypothesis: Readers try it.\n');
  };
  expect(await site.json('write', 'Secret', 'angle')).toEqual([
    { id: 2, outcome: 'queued', stage: 'queued' },
  ]);
  expect(await site.queue('secret  angle')).toMatchObject({ outcome: 'known' });
  await site.run();

  expect(seen.stage).toBe('writing');
  expect(seen.tools).not.toContain('Bash');
  for (const part of ['Secret angle', 'Kyoto', 'An older piece', 'Every claim', 'game-changer'])
    expect(seen.task).toContain(part);
  expect(site.names()).toEqual(['faster-builds.md', 'old.md']);
  expect(site.read('published/faster-builds.md')).toBe(article('Faster builds'));
  const review = JSON.stringify(site.reviews().at(-1)?.body);
  expect(review).toContain('Readers try it.');
  expect(review).not.toMatch(/Secret angle|private reasoning/);
});

test('a writer cannot write outside its folder, and its reply is never taken for a draft', async () => {
  const site = await open({ tier: 'fully-autonomous' });
  const input = { file_path: join(site.root, 'published/x.md'), content: 'x' };
  site.script.writer = request =>
    request.toolResults.length > 0 ? { text: article('In the reply') } : { tool: 'Write', input };
  await site.queue('Caching');
  await site.run();
  expect(site.read('published/x.md')).toBeUndefined();
  const held = await site.item();
  expect(held).toMatchObject({ stage: 'held', reason: expect.stringContaining('wrote no draft') });
  expect(stepOf(afterDecision(held, { type: 'requeue' }).item)).toBe('write');
});

test('a run that ends in an API error gives no draft, even if it had begun one', async () => {
  const site = await open({ rubric: checksOnly });
  site.script.writer = request =>
    request.toolResults.length > 0 ? { status: 400, message: 'Broken' } : drafting(request, article('Half'));
  await site.queue('Caching');
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'held', versions: [{ by: 'topic' }] });
});

test('an edited topic is still a topic, and is never reviewed as a draft', async () => {
  const { item } = await (await open()).queue('Caching');
  const version = { ...currentVersion(item), by: 'edit' } as const;
  expect(stepOf(afterDecision(item, { type: 'edit', version, base: 1 }).item)).toBe('write');
});

test("drafts with one title get names of their own, and nobody's file is replaced", async () => {
  const site = await open({ rubric: checksOnly, files: { 'published/Cafe-notes.md': 'Mine.' } });
  site.script.writer = request => drafting(request, `# Café notes\n\n${prose(topicIn(request))}\n`);
  for (const topic of ['One', 'Two']) await site.queue(topic);
  await site.run(2);
  expect(site.names()).toEqual(['Cafe-notes.md', 'cafe-notes-2.md', 'cafe-notes-3.md']);
});

test.each([
  ['zenn', 'slug: ../Go', /^go-[\da-f]{9}\.md$/],
  ['jekyll', 'hypothesis: x', /^\d{4}-\d\d-\d\d-post-1\.md$/],
])('a Japanese draft gets a name that suits %s', async (platform, meta, name) => {
  const site = await open({ rubric: `---\nchecks: { platform: ${platform} }\n---\n` });
  const front = 'title: ビルドを速くする\nemoji: 🚀\ntype: tech\ntopics: [go]\npublished: true';
  site.script.writer = request => drafting(request, `---\n${front}\n---\n\n${prose('a')}\n`, meta);
  await site.queue('ビルド');
  await site.run();
  expect(site.names()).toEqual([expect.stringMatching(name)]);
});

test('a near-duplicate of an unpublished item joins it', async () => {
  const site = await open({ rubric: checksOnly, tier: 'semi-auto' });
  await site.submit('mine.md', article('Caching'));
  site.script.writer = request => drafting(request, article('Caching', 'Also this.'));
  await site.queue('Caching');
  await site.run();
  expect(await site.item(2)).toMatchObject({ stage: 'discarded', reason: expect.stringContaining('item 1') });
  expect(await site.item(1)).toMatchObject({
    stage: 'waiting',
    source: { path: 'drafts/mine.md' },
    versions: [{ by: 'submit' }, { by: 'write', name: 'mine.md' }],
  });
});

test('what would stop the writer is refused at once', async () => {
  await expect((await open()).queue(' ')).rejects.toThrow('topic is empty');
  await expect((await open({ agent: 'none' })).queue('A')).rejects.toThrow('no writer');
  await expect(queueTopic((await openSite()).project, 'A')).rejects.toThrow('write-blog/SKILL.md');
});

test("a written article costs its writer's run, and is revised by a file of its name", async () => {
  const site = await open({ rubric: checksOnly });
  await site.queue('Caching');
  await site.run();
  // There is no critic here, so all of it is the writer's.
  expect((await site.json('stats')).cost.perPublishedUsd).toBeGreaterThan(0);
  expect((await site.moai('requeue', '1')).stderr).toContain('drafts/caching.md');
  expect(await site.submit('caching.md', article('Caching'))).toMatchObject({ outcome: 'known' });
  for (const more of ['Also this.', 'And that.']) {
    expect(await site.submit('caching.md', article('Caching', more))).toMatchObject({ outcome: 'revision' });
    await site.run();
    expect(site.read('published/caching.md')).toBe(article('Caching', more));
  }
});

test("a copied slug becomes the draft's own, and a permalink waits for a person", async () => {
  const site = await open({ rubric: checksOnly });
  const copied = { One: 'slug: older', Two: 'permalink: /older/' };
  site.script.writer = request =>
    drafting(request, article(topicIn(request)).replace('\n---', `\n${copied[topicIn(request)]}\n---`));
  for (const topic of ['One', 'Two']) await site.queue(topic);
  await site.run();
  expect(site.names()).toEqual(['one.md']);
  expect(site.read('published/one.md')).toContain('\nslug: "one"\n');
  expect((await site.item(2)).request?.cautions).toEqual([expect.stringContaining('permalink "/older/"')]);
});

test('a name that only the git remote has is not taken', async () => {
  const remote = gitSite({ 'posts/caching.md': 'Mine.' });
  const publish = [{ to: 'git', remote: remote.url, branch: 'main', path: 'posts' }];
  const files = { '.moai/config/pipeline.yaml': JSON.stringify({ content: { blog: { publish } } }) };
  const site = await open({ rubric: checksOnly, files });
  await site.queue('Caching');
  await site.run();
  expect(remote.lastChanged()).toEqual(['posts/caching-2.md']);
});

test('a dry run does not take a topic for its draft', async () => {
  const site = await open();
  await site.queue('Caching');
  expect(await site.json('run', '--dry-run')).toMatchObject([
    { destination: 'folder published', note: 'If it is written and passes review.' },
  ]);
});

test('accepting a bad cron line names it', async () => {
  const site = await open();
  await site.run();
  const pipeline = '.moai/config/pipeline.yaml';
  site.write({ [pipeline]: `${site.read(pipeline)}    topics: [A]\n    schedule: "0 66 * * *"\n` });
  expect((await site.moai('accept', '--yes')).stderr).toContain('schedule cannot be "0 66 * * *"');
});
