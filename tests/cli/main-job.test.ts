import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startMoai } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { article, checksOnly, openSite } from '../support/site.ts';

test('a PASS at once, a FAIL then a PASS, and a FAIL to the end all go through the built command', async () => {
  const files = {
    'drafts/hopeless.md': article('Hopeless', 'This is hopeless.'),
    'drafts/dubious.md': article('Dubious', 'This is dubious.'),
    'drafts/fine.md': article('Fine'),
  };
  const site = await openSite({ tier: 'semi-auto', files });
  expect(await site.json('submit', ...Object.keys(files))).toMatchObject([{ id: 1 }, { id: 2 }, { id: 3 }]);
  expect((await site.moai('run', '--until-idle', '--jobs', '1')).code).toBe(0);

  expect(await site.json('list')).toMatchObject([
    { id: 3, title: 'Fine', stage: 'waiting', repairs: 0, findings: [] },
    { id: 2, title: 'Dubious', stage: 'waiting', repairs: 1, findings: [] },
    { id: 1, title: 'Hopeless', stage: 'quarantined', repairs: 2, findings: [{ item: 'sources', line: 7 }] },
  ]);
  expect((await site.moai('status')).stdout).toMatch(/Item 1, "Hopeless", is quarantined.*\n.*No source/);
  const inbox = await site.json('inbox');
  expect(inbox).toMatchObject([
    { kind: 'publish', item: 2 },
    { kind: 'publish', item: 3 },
  ]);
  expect((await site.moai('show', inbox[0].id)).stdout).toMatch(
    /To published\/dubious.md[\s\S]*This is sound/,
  );

  for (const { id } of inbox) expect((await site.moai('approve', id)).code).toBe(0);
  expect((await site.moai('approve', inbox[0].id)).code).toBe(2);
  await site.moai('run', '--until-idle');
  expect(readdirSync(join(site.root, 'published'))).toEqual(['dubious.md', 'fine.md']);
  expect(site.read('published/dubious.md')).toBe(article('Dubious', 'This is sound.'));
  expect((await site.json('status')).spentTodayUsd).toBeGreaterThan(0);
  expect((await site.json('log', '--item', '2')).map(entry => entry.kind).join(' ')).toBe(
    'submitted failed repaired passed asked approved sending published',
  );
});

test('review prints the verdict, exits by it, and queues nothing', async () => {
  const site = await openSite({ files: { 'a.md': article('A'), 'b.md': article('B', 'This is dubious.') } });
  expect(await site.moai('review', 'a.md')).toMatchObject({ code: 0, stdout: 'RESULT: PASS\n' });
  expect(await site.moai('review', 'b.md')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^RESULT: FAIL\n\[sources]/),
  });
  site.script.critic = () => ({ text: 'Mostly fine.' });
  const unreadable = await site.moai('review', 'a.md', '--json');
  expect([unreadable.code, JSON.parse(unreadable.stdout).result]).toEqual([3, 'ERROR']);
  expect([await site.json('list'), await site.json('log')]).toEqual([[], []]);
});

test('an operator sets an item aside, discards it, brings it back, requeues it and overrides it', async () => {
  const site = await openSite({
    agent: 'none',
    rubric: checksOnly,
    files: { 'a.md': article('A', 'A game-changer.') },
  });
  await site.moai('submit', 'a.md');
  expect(await site.json('quarantine', '1', '--note', 'Later')).toMatchObject({ stage: 'quarantined' });
  expect(await site.json('discard', '1')).toMatchObject({ stage: 'discarded' });
  expect(await site.json('discard', '1', '--undo')).toMatchObject({ stage: 'quarantined' });
  expect(await site.json('requeue', '1')).toMatchObject({ stage: 'queued' });
  await site.moai('run', '--until-idle');
  expect(await site.moai('override', '1')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs a note'),
  });
  expect(await site.json('override', '1', '--finding', '1', '--note', 'A quotation')).toMatchObject({
    stage: 'queued',
  });
  await site.moai('run', '--until-idle');
  expect(site.read('published/a.md')).toContain('game-changer');
  expect((await site.moai('log')).stdout).toContain('Waived 1 finding: A quotation');
});

test('fully-autonomous runs as automatic, and says why', async () => {
  const site = await openSite({ tier: 'semi-auto', rubric: checksOnly });
  const reason = expect.stringContaining('sandbox proof');
  expect(await site.json('tier', 'Fully-Autonomous')).toMatchObject({
    tier: 'automatic',
    requested: 'fully-autonomous',
    reason,
  });
  await site.submit('a.md', article('A'));
  expect((await site.moai('run', '--until-idle')).stderr).toEqual(reason);
  expect(site.read('published/a.md')).toBe(article('A'));
});

test('log --follow prints what another process does', async () => {
  const site = await openSite();
  const follower = site.start('log', '--follow');
  await site.submit('a.md', article('A'));
  await expect.poll(() => follower.output.stdout).toContain('Submitted drafts/a.md');
  await site.submit('b.md', article('B'));
  await expect.poll(() => follower.output.stdout).toContain('Submitted drafts/b.md');
});

test('what a draft holds is printed as text, never obeyed by the terminal', async () => {
  const site = await openSite();
  await site.submit('a.md', '---\ntitle: "A\\e]0;owned\\a \\u202Etxt"\n---\n\nText \u001b[8mhidden.\n');
  const { stdout } = await site.moai('show', '1');
  expect(stdout).toContain('Text ^[[8mhidden.');
  expect(stdout + (await site.moai('list')).stdout).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}/u);
});

test('without a terminal the demo runs until idle, says where each draft ended, and writes no settings', async () => {
  const cwd = scratch();
  const demo = () => startMoai(['demo'], { cwd, env: { HOME: cwd } }).ended;
  const first = await demo();
  expect(first.code).toBe(0);
  for (const word of ['quarantined', 'waiting', 'agent: claude']) expect(first.stdout).toContain(word);
  expect((await demo()).stdout).toBe(first.stdout);
  expect(readdirSync(cwd, { recursive: true }).filter(name => /settings.*json/.test(name))).toEqual([]);
});
