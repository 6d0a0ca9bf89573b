// One test or more for each rule of the review loop.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approve, reject } from '../../src/operator/answer.ts';
import { discard, override, quarantine, requeue, undoDiscard } from '../../src/operator/decide.ts';
import { edit } from '../../src/operator/edit.ts';
import { asOperator } from '../../src/project/accepted.ts';
import { acceptAll } from '../support/accepted-site.ts';
import { article, checksOnly, openSite, pass, prose } from '../support/site.ts';

const asAgent = project => ({ ...project, env: { ...project.env, CLAUDE_CODE_CHILD_SESSION: '1' } });
const withEditor = (project, EDITOR) => ({ ...project, env: { ...project.env, EDITOR } });

test('a replace word is replaced, using no repair, and the source is left as it was', async () => {
  const site = await openSite();
  await site.submit('a.md', article('A', 'We utilize it.'));
  await site.run();
  expect(site.read('published/a.md')).toBe(article('A', 'We use it.'));
  expect(site.read('drafts/a.md')).toBe(article('A', 'We utilize it.'));
  expect(await site.item()).toMatchObject({ stage: 'published', repairs: 0 });
  expect(site.repairs()).toHaveLength(0);
});

test('another failed check goes to the fixer, using a repair and no review', async () => {
  const site = await openSite({ fixer: text => text.replace('game-changer', 'help') });
  await site.submit('a.md', article('A', 'It is a game-changer.'));
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'published', repairs: 1 });
  expect(site.reviews()).toHaveLength(1);
  expect(site.reviews()[0].text).toContain('It is a help.');
});

test('with no agent, a failed check quarantines', async () => {
  const site = await openSite({ agent: 'none' });
  await site.submit('a.md', article('A', 'It is a game-changer.'));
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'quarantined', repairs: 0, findings: [{ item: 'ban' }] });
});

test.each(['semi-auto', 'automatic'])(
  'with no agent at %s, approving the review approves the publishing',
  async tier => {
    const site = await openSite({ agent: 'none', tier });
    await site.submit('a.md', article('A'));
    await site.run();
    expect((await site.item()).request).toMatchObject({ id: '1-1', kind: 'review' });
    expect(site.read('published/a.md')).toBeUndefined();
    await approve(site.project, '1-1');
    await site.run();
    expect(site.read('published/a.md')).toBe(article('A'));
  },
);

test("a rejection's note goes to the fixer, and a person approves the result even at automatic", async () => {
  const site = await openSite({ tier: 'semi-auto', fixer: text => text.replace('Too bold', 'Modest') });
  await site.submit('a.md', article('A', 'Too bold.'));
  await site.run();
  expect(await reject(site.project, '1-1', 'Tone it down')).toMatchObject({ stage: 'repairing', repairs: 1 });
  site.env.MOAI_AUTONOMY_TIER = 'automatic';
  await site.run();
  expect(site.repairs()[0].text).toContain('Tone it down');
  expect((await site.item()).request).toMatchObject({ id: '1-2', cautions: ['It was rejected once.'] });
  await expect(approve(site.project, '1-1')).rejects.toThrow('waits on request 1-2');
  await expect(approve(site.project, '1')).rejects.toThrow('has been in the inbox before');
});

test('a rejection with no note, or no repair left, quarantines', async () => {
  const site = await openSite({ tier: 'semi-auto', rubric: checksOnly, fixer: text => `${text}More.\n` });
  await site.submit('a.md', article('A'));
  await site.submit('b.md', article('B'));
  await site.run();
  expect(await reject(site.project, '1')).toMatchObject({ stage: 'quarantined', pass: undefined });
  for (const request of ['2-1', '2-2']) {
    await reject(site.project, request, 'No');
    await site.run();
  }
  expect(await reject(site.project, '2-3', 'Still no')).toMatchObject({
    stage: 'quarantined',
    repairs: 2,
    findings: [{ message: 'Still no' }],
  });
});

test('an edit is a new version, reviewed afresh, with the count unchanged', async () => {
  const site = await openSite();
  await site.submit('a.md', article('A', 'This is hopeless.'));
  await site.run();
  const edited = await edit(withEditor(site.project, 'perl -pi -e s/hopeless/fine/'), 1, 'draft');
  expect(edited).toMatchObject({ stage: 'queued', repairs: 2 });
  await site.run();
  expect(site.read('published/a.md')).toContain('This is fine still still.');
  expect(site.reviews()).toHaveLength(4);
  expect(site.read('drafts/a.md')).toContain('hopeless');
});

test('a changed source submitted again is a new version of the same item, with the count unchanged', async () => {
  const site = await openSite();
  await site.submit('a.md', article('A', 'This is hopeless.'));
  await site.run();
  const again = await site.submit('a.md', article('A', 'This is dubious.'));
  expect(again).toMatchObject({ outcome: 'updated', item: { id: 1, repairs: 2 } });
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'quarantined' });
  expect(site.repairs()).toHaveLength(2);
});

test('bytes seen before start nothing, under any name', async () => {
  const site = await openSite({ rubric: checksOnly });
  await site.submit('a.md', article('A', 'We utilize it.'));
  await site.run();
  const known = { outcome: 'known', item: { id: 1, stage: 'published' } };
  expect(await site.submit('a.md')).toMatchObject(known);
  expect(await site.submit('copy.md', article('A', 'We utilize it.'))).toMatchObject(known);
  expect(await site.submit('output.md', site.read('published/a.md'))).toMatchObject(known);
});

test("an agent's near-duplicate joins the unpublished item, and cannot move it out of quarantine", async () => {
  const site = await openSite({ rubric: checksOnly });
  await site.submit('a.md', article('A'));
  await quarantine(site.project, { id: 1 });
  const joined = await site.submit('b.md', article('A', 'One more line.'), asAgent(site.project));
  expect(joined).toMatchObject({ outcome: 'updated', item: { id: 1, stage: 'quarantined' } });
  expect(await site.submit('c.md', article('C'), asAgent(site.project))).toMatchObject({ item: { id: 2 } });
});

test('a change to a published item is a revision, with repairs of its own, and no duplicate of itself', async () => {
  const site = await openSite();
  await site.submit('a.md', article('A', 'This is dubious.'));
  await site.run();
  const revision = await site.submit('a.md', article('A', 'This is dubious again.'));
  expect(revision).toMatchObject({ outcome: 'revision', item: { id: 2, repairs: 0 } });
  await site.run();
  expect(await site.item(2)).toMatchObject({ stage: 'published', repairs: 1 });
  expect(site.read('published/a.md')).toBe(article('A', 'This is sound again.'));
});

test('requeue gives two new repairs, starting from the stored findings', async () => {
  const site = await openSite();
  await site.submit('a.md', article('A', 'This is hopeless.'));
  await site.run();
  expect([site.reviews().length, site.repairs().length]).toEqual([3, 2]);
  await requeue(site.project, { id: 1 });
  await site.run();
  expect([site.reviews().length, site.repairs().length]).toEqual([5, 4]);
  expect(await site.item()).toMatchObject({ stage: 'quarantined', repairs: 2 });
});

test('three errors on one step hold the item, and requeue clears only its errors', async () => {
  const site = await openSite({ fixer: () => ({ status: 500, message: 'Down' }) });
  await site.submit('a.md', article('A', 'This is dubious.'));
  await site.run();
  expect(await site.item()).toMatchObject({
    stage: 'held',
    repairs: 1,
    reason: expect.stringContaining('3 errors'),
  });
  expect(site.repairs()).toHaveLength(3);
  expect(await requeue(site.project, { id: 1 })).toMatchObject({ stage: 'repairing', repairs: 1, errors: 0 });
});

test('a repair that changes nothing is used up, and the same bytes are not reviewed again', async () => {
  const site = await openSite({ fixer: () => ({ text: 'I see nothing to do.' }) });
  await site.submit('a.md', article('A', 'This is dubious.'));
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'quarantined', repairs: 2, findings: [{ line: 7 }] });
  expect(site.reviews()).toHaveLength(1);
});

test('only the changes in scope are kept', async () => {
  const site = await openSite({
    fixer: text => text.replace('dubious', 'sound').replace('Untouched', 'Touched'),
  });
  await site.submit('a.md', article('A', 'This is dubious.', prose('between'), 'Untouched.'));
  await site.run();
  expect(site.read('published/a.md')).toBe(article('A', 'This is sound.', prose('between'), 'Untouched.'));
});

test('an override waives the findings shown, and the steps that have not run still run', async () => {
  const site = await openSite({ fixer: text => text });
  await site.submit('a.md', article('A', 'A game-changer.', 'This is dubious.'));
  await site.run();
  await override(site.project, { id: 1 }, 'It is a quotation');
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'quarantined', findings: [{ item: 'sources' }] });
  await override(site.project, { id: 1 }, 'Our own figure', 1);
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'published' });
  expect(site.reviews()).toHaveLength(1);
});

test('a waiver covers only the bytes that it was given for', async () => {
  const site = await openSite({ agent: 'none', rubric: checksOnly, tier: 'semi-auto' });
  await site.submit('a.md', article('A', 'A game-changer.'));
  await site.run();
  await override(site.project, { id: 1 }, 'Fine');
  await site.submit('a.md', article('A', 'A game-changer.', 'More.'));
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'quarantined' });
});

test('a changed rubric sends a waiting item back to review, and leaves a quarantined one where it is', async () => {
  const site = await openSite({ agent: 'none', rubric: checksOnly, tier: 'semi-auto' });
  await site.submit('a.md', article('A'));
  await site.submit('b.md', article('B', 'A game-changer.'));
  await site.run();
  site.write({ 'rubrics/blog.md': '---\nchecks: { ban: [other] }\n---\n' });
  await acceptAll(site);
  await site.run();
  expect(await site.timeline(1)).toEqual(['submitted', 'passed', 'asked', 'voided', 'passed', 'asked']);
  expect(await site.item(2)).toMatchObject({ stage: 'quarantined' });
});

test.each([
  ['the draft', { 'drafts/a.md': article('A', '![A plot](plot.png)', 'Added later.') }],
  ['its metadata', { 'drafts/a.meta.yaml': 'hypothesis: another\n' }],
  ['its image', { 'drafts/plot.png': Buffer.from('89504e470d0a1a0a0002', 'hex') }],
  ['the rubric', { 'rubrics/blog.md': '---\nchecks: { ban: [other] }\n---\n' }],
  ['the facts', { 'rubrics/facts.md': 'We have two offices.\n' }],
  [
    'the destination',
    { '.moai/config/pipeline.yaml': 'content: { blog: { publish: [{ to: folder, path: other }] } }' },
  ],
])('changing %s after the approval stops the publish', async (_, change) => {
  const files = {
    'drafts/a.meta.yaml': 'hypothesis: one\n',
    'drafts/plot.png': Buffer.from('89504e470d0a1a0a0001', 'hex'),
  };
  const site = await openSite({ tier: 'semi-auto', rubric: checksOnly, files });
  await site.submit('a.md', article('A', '![A plot](plot.png)'));
  await site.run();
  await approve(site.project, '1-1');
  site.write(change);
  await site.run();
  await acceptAll(site);
  await site.run();
  expect([site.read('published/a.md'), site.read('other/a.md')]).toEqual([undefined, undefined]);
  expect((await site.item()).request?.id).toBe('1-2');
});

test('a request whose critic has changed cannot be approved', async () => {
  const site = await openSite({ tier: 'semi-auto' });
  await site.submit('a.md', article('A'));
  await site.run();
  await asOperator(site.project, () => site.write({ '.claude/agents/critic.md': 'Be strict.\n' }));
  await expect(approve(site.project, '1-1')).rejects.toThrow('is void');
  expect(await site.item()).toMatchObject({ stage: 'reviewing' });
});

test('a source that was tidied away does not stop the publish, and one that is now broken does', async () => {
  const site = await openSite({ rubric: checksOnly });
  await site.submit('a.md', article('A'));
  await site.submit('b.md', article('B'));
  rmSync(join(site.root, 'drafts/a.md'));
  site.write({ 'drafts/b.md': '---\ntitle: [\n---\nText' });
  await site.run();
  expect(site.read('published/a.md')).toBe(article('A'));
  expect(await site.item(2)).toMatchObject({
    stage: 'held',
    reason: expect.stringContaining('drafts/b.md:'),
  });
});

test('duplication is checked again at the moment of sending', async () => {
  const site = await openSite({ agent: 'none', rubric: checksOnly, tier: 'semi-auto' });
  await site.submit('a.md', article('A'));
  await site.submit('b.md', article('A', 'One more line.'));
  await site.run();
  await approve(site.project, '1');
  await approve(site.project, '2');
  await Promise.all([site.run(), site.run()]);
  const items = [await site.item(1), await site.item(2)];
  expect(items.map(item => item.stage).sort()).toEqual(['published', 'quarantined']);
  expect(items.flatMap(item => item.findings)).toMatchObject([{ item: 'duplicate' }]);
});

test('lowering the tier applies at once to what is unsent, and raising it answers no request', async () => {
  const site = await openSite({
    critic: () => {
      site.write({ '.moai/config/sections/workflow.yaml': 'workflow: { autonomy_tier: semi-auto }' });
      return pass;
    },
  });
  await site.submit('a.md', article('A'));
  await site.run();
  site.env.MOAI_AUTONOMY_TIER = 'automatic';
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'waiting' });
});

test('a person approves a repair that added a link or a figure from nowhere', async () => {
  const site = await openSite({
    fixer: text => text.replace('dubious', 'true 83% of the time (https://example.com/x)'),
  });
  await site.submit('a.md', article('A', 'This is dubious.'));
  await site.run();
  const [caution] = (await site.item()).request.cautions;
  expect(caution).toContain('83');
  expect(caution).toContain('https://example.com/x');
});

test('a person approves bytes that passed only after a reply had said FAIL', async () => {
  const site = await openSite({
    critic: () => (site.reviews().length === 1 ? { text: 'RESULT: FAIL' } : pass),
  });
  await site.submit('a.md', article('A'));
  await site.run();
  expect((await site.item()).request.cautions).toEqual(['An earlier reply said FAIL of these same bytes.']);
});

test('a person approves a revision that is mostly new text, or that would replace a changed file', async () => {
  const site = await openSite({ rubric: checksOnly });
  await site.submit('a.md', article('A'));
  await site.submit('b.md', article('B'));
  await site.run();
  site.write({ 'published/b.md': 'Corrected by hand.' });
  await site.submit('a.md', article('Something else'));
  await site.submit('b.md', article('B', 'More.'));
  await site.run();
  expect((await site.item(3)).request.cautions).toEqual([expect.stringContaining('mostly new text')]);
  expect((await site.item(4)).request.cautions).toEqual([
    expect.stringContaining('published/b.md, which was changed'),
  ]);
  expect(site.read('published/b.md')).toBe('Corrected by hand.');
  await approve(site.project, '4');
  await site.run();
  expect(site.read('published/b.md')).toBe(article('B', 'More.'));
});

test('a discard that is undone ends in quarantine, not in print', async () => {
  const site = await openSite({ rubric: checksOnly });
  await site.submit('a.md', article('A'));
  await discard(site.project, { id: 1 });
  await undoDiscard(site.project, { id: 1 });
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'quarantined' });
  await expect(requeue(site.project, { id: 1, turn: 0 })).rejects.toThrow('has changed since you saw it');
});

test('a required field that holds only blanks can be filled in by a repair', async () => {
  const site = await openSite({
    rubric: '---\nchecks: { require: [experiment] }\n---\n',
    fixer: text => text.replace('[""]', '[shorter]'),
  });
  await site.submit('a.md', '---\nexperiment: [""]\n---\n\nSome text.\n');
  await site.run();
  expect(site.read('published/a.md')).toContain('[shorter]');
});
