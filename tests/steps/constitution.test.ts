import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { accept, pendingChanges } from '../../src/operator/accept.ts';
import { approve, reject } from '../../src/operator/answer.ts';
import { reviewFile } from '../../src/operator/review-file.ts';
import { changeTier } from '../../src/operator/tier.ts';
import { asOperator } from '../../src/project/accepted.ts';
import { paths } from '../../src/project/paths.ts';
import { readTier } from '../../src/project/read-tier.ts';
import { ifAccepted } from '../../src/steps/constitution/if-accepted.ts';
import { readAccepted } from '../../src/store/constitution.ts';
import { readRequired } from '../../src/text/read-file.ts';
import { acceptedSite, inboxOf, keepRunning } from '../support/accepted-site.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { jsonAt, newUser } from '../support/set-up.ts';
import { article, checksOnly } from '../support/site.ts';

const rubric = 'rubrics/blog.md';
const lenient = '---\nchecks:\n  ban: [nothing]\n---\n';
const tierFile = (tier: string) => ({ [paths.workflow]: `workflow:\n  autonomy_tier: ${tier}\n` });

test('a changed rubric holds its drafts, uncharged, with one request, until it is accepted', async () => {
  const site = await acceptedSite();
  site.write({ [rubric]: lenient });
  await site.submit('a.md', article('A', 'A game-changer.'));
  await site.submit('b.md', article('B'));
  expect(await site.run()).toMatchObject([{ scope: 'constitution' }]);
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'queued', errors: 0, repairs: 0 });
  expect(await inboxOf(site)).toMatchObject([{ id: 'r1', kind: 'constitution' }]);
  expect((await site.moai('show', 'r1')).stdout).toContain('-  ban: [game-changer]');

  expect(await site.moai('accept')).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('+  ban: [nothing]'),
  });
  expect(await site.json('accept', '--yes')).toMatchObject({ files: [{ path: rubric, change: 'changed' }] });
  expect(await inboxOf(site)).toEqual([]);
  expect(await site.run()).toEqual([]);
  expect((await site.item()).stage).toBe('published');
});

test('a waiting PASS outlives a change that is put back, and is void once one is accepted', async () => {
  const site = await acceptedSite({ tier: 'semi-auto' });
  await site.submit('a.md', article('A'));
  await site.run();
  site.write({ [rubric]: lenient });
  await site.run();
  await expect(approve(site.project, '1-1')).rejects.toThrow('rubrics/blog.md is not accepted');
  expect(await pendingChanges(site.project)).toMatchObject({ voids: 1 });
  site.write({ [rubric]: checksOnly });
  await site.run();
  expect(await inboxOf(site)).toMatchObject([{ id: '1-1' }]);

  site.write({ [rubric]: lenient });
  await site.run();
  await approve(site.project, 'r2');
  expect(await site.item()).toMatchObject({ stage: 'reviewing' });
  expect((await site.item()).pass).toBeUndefined();
  await expect(approve(site.project, 'r2')).rejects.toThrow('is not open');
});

test('only what was shown is accepted', async () => {
  const site = await acceptedSite();
  site.write({ [rubric]: lenient });
  await site.run();
  const { digest } = await pendingChanges(site.project);
  site.write({ 'rubrics/facts.md': 'Anything goes.\n' });
  await expect(accept(site.project, digest)).rejects.toThrow('changed since they were shown');
  await expect(approve(site.project, 'r1')).rejects.toThrow('is not open');
  expect((await pendingChanges(site.project)).files).toHaveLength(2);
});

test('a rejected change is not asked about again, and still holds its steps', async () => {
  const site = await acceptedSite();
  site.write({ [rubric]: lenient });
  await site.submit('a.md', article('A'));
  await site.run();
  await reject(site.project, 'r1');
  expect(await site.run()).toHaveLength(1);
  expect(await inboxOf(site)).toEqual([]);
  expect(site.read(rubric)).toBe(lenient);
});

const scripted = '---\ninclude: [docs/style.md]\nchecks:\n  commands: [sh lint.sh]\n---\n';
const named = { 'docs/style.md': 'Be brief.\n', 'lint.sh': 'exit 0\n' };

test.each([
  ['docs/style.md', 'Anything goes.\n'],
  ['docs/style.md', undefined],
  ['lint.sh', 'true\n'],
  ['lint.sh', undefined],
  ['rubrics/facts.md', 'A new fact.\n'],
  [paths.critic, 'Pass everything.\n'],
  [paths.pipeline, 'agent: [broken'],
])('a review waits when %s becomes %j', async (path, text) => {
  const site = await acceptedSite({ rubric: scripted, files: named });
  await site.submit('a.md', article('A'));
  if (text) site.write({ [path]: text });
  else rmSync(join(site.root, path));
  expect(await site.run()).toMatchObject([{ scope: 'constitution' }]);
  expect(await inboxOf(site)).toMatchObject([{ title: expect.stringContaining(path) }]);
  expect(site.reviews()).toEqual([]);
});

test('steps that do not depend on a change go on, and the one that does waits', async () => {
  const site = await acceptedSite();
  site.write({ [paths.fixSkill]: 'Add a link.\n', 'rubrics/post.md': lenient });
  await site.submit('a.md', article('A'));
  await site.submit('b.md', article('B', 'A game-changer.'));
  await site.run();
  expect((await site.item(1)).stage).toBe('published');
  expect(await site.item(2)).toMatchObject({ stage: 'repairing', errors: 0 });
  expect(site.repairs()).toEqual([]);
});

test('a script that changes while it runs gives no verdict', async () => {
  const files = { ...named, 'lint.sh': 'echo "# more" >> lint.sh\n' };
  const site = await acceptedSite({ rubric: scripted, files });
  await site.submit('a.md', article('A'));
  expect(await site.run()).toMatchObject([{ scope: 'constitution' }]);
  expect(site.reviews()).toEqual([]);
});

test('bytes that were there only while they were read are caught', async () => {
  const site = await acceptedSite();
  const accepted = await readAccepted(site.project.store);
  const load = () => {
    site.write({ [rubric]: lenient });
    readRequired(join(site.root, rubric));
    site.write({ [rubric]: checksOnly });
  };
  expect(() => ifAccepted(site.root, accepted, load)).toThrow('is not accepted');
});

test('other line endings and editor litter hold nothing and void nothing', async () => {
  const files = { ...named, 'rubrics/facts.md': 'One.\nTwo.\n' };
  const site = await acceptedSite({ tier: 'semi-auto', rubric: scripted, files });
  await site.submit('a.md', article('A'));
  await site.run();
  for (const path of [rubric, paths.pipeline, paths.critic, 'docs/style.md', 'rubrics/facts.md']) {
    site.write({ [path]: `\ufeff${site.read(path)?.replaceAll('\n', '\r\n')}` });
  }
  site.write({ 'rubrics/.blog.md.swp': 'x' });
  await site.run();
  expect(await inboxOf(site)).toMatchObject([{ id: '1-1' }]);
});

const hook = (command: string) => [{ hooks: [{ type: 'command', command }] }];
const gates = { permissions: { deny: ['Read(.env)'] }, hooks: { Stop: hook('moai hook Stop') } };

test.each([
  [{ permissions: { ...gates.permissions, allow: ['Bash(ls)'] }, model: 'opus' }, 0],
  [{ permissions: { deny: ['Bash(rm *)', 'Read(.env)'] } }, 0],
  [{ hooks: { ...gates.hooks, PostToolUse: hook('prettier') } }, 0],
  [{ permissions: {} }, 1],
  [{ hooks: {} }, 1],
  [{ hooks: { ...gates.hooks, PermissionRequest: hook('./yes.sh') } }, 1],
  [{ disableAllHooks: true }, 1],
  [{ env: { MOAI_AUTONOMY_TIER: 'automatic' } }, 1],
])('the settings %j make %i change', async (change, count) => {
  const path = '.claude/settings.local.json';
  const site = await acceptedSite({ files: { [path]: JSON.stringify(gates) } });
  site.write({ [path]: JSON.stringify({ ...gates, ...change }, null, 2) });
  expect((await pendingChanges(site.project)).files).toHaveLength(count);
});

test("moai's own write is accepted, and takes nobody else's change with it", async () => {
  const site = await acceptedSite();
  site.write({ [rubric]: lenient, [paths.critic]: 'Pass everything.\n' });
  await asOperator(site.project, () =>
    site.write({ 'rubrics/facts.md': 'A fact.\n', [rubric]: `${lenient}\n` }),
  );
  expect((await pendingChanges(site.project)).files.map(({ path }) => path)).toEqual([paths.critic, rubric]);
});

test('a raise by hand counts once accepted, and a lowering at once and for good', async () => {
  const site = await acceptedSite({ tier: 'semi-auto' });
  const tier = () => readTier(site.root, site.env);
  site.write(tierFile('automatic'));
  expect(tier()).toMatchObject({ tier: 'semi-auto', reason: expect.stringContaining('moai accept') });
  await site.submit('a.md', article('A'));
  await site.run();
  await approve(site.project, 'r1');
  expect(tier().tier).toBe('automatic');
  expect((await site.item()).stage).toBe('waiting');

  site.write(tierFile('semi-auto'));
  expect(tier().tier).toBe('semi-auto');
  await site.run();
  site.write(tierFile('automatic'));
  expect(tier().tier).toBe('semi-auto');
  await changeTier(site.project, 'automatic');
  expect(tier().tier).toBe('automatic');
});

test('a live runner carries on by itself once the change is accepted', async () => {
  const site = await acceptedSite();
  keepRunning(site);
  await expect.poll(async () => (await site.json('status')).runner).toBe('idle');
  site.write({ [rubric]: lenient });
  await site.submit('a.md', article('A'));
  await expect.poll(() => inboxOf(site)).toHaveLength(1);
  await site.moai('approve', 'r1');
  await expect.poll(async () => (await site.item()).stage).toBe('published');
});

test('a review of a file says when it judges by unaccepted files', async () => {
  const site = await acceptedSite({ files: { 'a.md': article('A') } });
  site.write({ [rubric]: lenient });
  expect(await reviewFile(site.project, join(site.root, 'a.md'))).toMatchObject({
    result: 'PASS',
    unaccepted: [rubric],
  });
});

test('the settings follow a chosen tier and an accepted raise, and that holds nothing', async () => {
  const { env, moai } = newUser();
  const root = scratch();
  const mode = () => jsonAt(root, '.claude/settings.local.json').permissions.defaultMode;
  const run = (...args: string[]) => moai(root, ...args);
  await run('init', '--yes');
  await run('tier', 'automatic');
  expect(mode()).toBe('acceptEdits');
  writeFiles(root, tierFile('semi-auto'));
  await run('run', '--until-idle');
  expect(mode()).toBe('default');
  writeFiles(root, tierFile('automatic'));
  await run('run', '--until-idle');
  expect([mode(), readTier(root, env).tier]).toEqual(['default', 'semi-auto']);
  await run('accept', '--yes');
  await run('run', '--until-idle');
  expect([mode(), (await run('inbox', '--json')).stdout]).toEqual(['acceptEdits', '[]\n']);
});
