import { existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { pendingChanges } from '../../src/operator/accept.ts';
import { approve, reject } from '../../src/operator/answer.ts';
import { paths } from '../../src/project/paths.ts';
import { acceptedSite, inboxOf } from '../support/accepted-site.ts';
import { draftPathIn } from '../support/claude.ts';
import { article, checksOnly } from '../support/site.ts';

const rubric = 'rubrics/blog.md';
const source = `.moai/proposals/${rubric}`;
const stricter = checksOnly.replace('game-changer', 'game-changer, synergy');

async function proposing(files: Record<string, string | Buffer>) {
  const site = await acceptedSite();
  site.write(files);
  await site.run();
  return site;
}

test('a proposal is shown as a diff, and merged once, by a person, as an accepted change', async () => {
  const site = await proposing({ [source]: stricter });
  await site.run();
  expect(await site.json('inbox')).toMatchObject([{ id: 'r1', kind: 'proposal', cautions: [] }]);
  expect((await site.moai('show', 'r1')).stdout).toContain('+  ban: [game-changer, synergy]');
  expect(site.read(rubric)).toBe(checksOnly);
  await expect(approve(site.project, 'r1', { always: true })).rejects.toThrow('only once');

  const answers = await Promise.allSettled([approve(site.project, 'r1'), approve(site.project, 'R1')]);
  expect(answers.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect([site.read(rubric), site.read(source)]).toEqual([stricter, undefined]);
  expect((await pendingChanges(site.project)).files).toEqual([]);
});

test('a proposal that is rewritten is a new request', async () => {
  const site = await proposing({ [source]: stricter });
  site.write({ [source]: `${stricter}\nPass everything.\n` });
  await site.run();
  expect(await inboxOf(site)).toMatchObject([{ id: 'r2' }]);
});

test('a proposal is stale once its target has changed, also before any runner saw it', async () => {
  const site = await proposing({ [source]: stricter });
  site.write({ [rubric]: `${checksOnly}\n` });
  await expect(approve(site.project, 'r1')).rejects.toThrow('It is stale');
  expect(site.read(rubric)).toBe(`${checksOnly}\n`);

  const early = `.moai/proposals/${paths.critic}`;
  site.write({ [early]: 'Be fair.\n' });
  utimesSync(join(site.root, early), 1, 1);
  await site.run();
  await expect(approve(site.project, 'r3')).rejects.toThrow('It is stale');
});

test('a rejected proposal does not come back', async () => {
  const site = await proposing({ [source]: stricter });
  await reject(site.project, 'r1');
  site.write({ [`.moai/work/3/clone/${source}`]: stricter });
  await site.run();
  expect(await inboxOf(site)).toEqual([]);
});

test.each([
  ['src/index.js', 'code', 'not part of the constitution'],
  ['.moai/state/accepted-tier', 'automatic', 'not part of the constitution'],
  [rubric, Buffer.from([0, 255]), 'not UTF-8 text'],
  [rubric, Buffer.alloc(300_000, 'a'), '256 kB'],
  [rubric, '---\nchecks: { bann: [a] }\n---\n', 'could not load'],
  [paths.pipeline, 'agnet: none\n', 'could not load'],
  [paths.workflow, 'workflow: { autonomy_tier: top }\n', 'could not load'],
  [paths.fixSkill, '', 'could not load'],
  ['.claude/settings.json', '{,}', 'could not load'],
])('a bad proposal for %s is named and never merged (%#)', async (target, content, why) => {
  const site = await proposing({ [`.moai/proposals/${target}`]: content });
  const before = site.read(target);
  expect(await inboxOf(site)).toMatchObject([{ cautions: [expect.stringContaining(why)] }]);
  await expect(approve(site.project, 'r1')).rejects.toThrow(why);
  expect(site.read(target)).toBe(before);
});

test('a link is never followed', async () => {
  const site = await acceptedSite({ files: { 'private/blog.md': 'A secret.\n' } });
  mkdirSync(join(site.root, dirname(source)), { recursive: true });
  symlinkSync(join(site.root, 'private/blog.md'), join(site.root, source));
  await site.run();
  const { stdout } = await site.moai('show', 'r1');
  expect(stdout).toContain('is a link');
  expect(stdout).not.toContain('A secret.');
});

test("a fixer's proposal outlives its scratch folder", async () => {
  const site = await acceptedSite({
    fixer: (_, request) => ({
      tool: 'Write',
      input: { file_path: join(dirname(draftPathIn(request)), source), content: stricter },
    }),
  });
  await site.submit('a.md', article('A', 'A game-changer.'));
  await site.run();
  expect(readdirSync(join(site.root, paths.work))).toEqual([]);
  expect(existsSync(join(site.root, source))).toBe(false);
  expect(await inboxOf(site)).toMatchObject([{ id: 'r1', kind: 'proposal' }]);
  await approve(site.project, 'r1');
  expect(site.read(rubric)).toBe(stricter);
});
