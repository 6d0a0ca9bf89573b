import { expect, test } from 'vitest';
import { approve, reject } from '../../src/operator/answer.ts';
import { override } from '../../src/operator/decide.ts';
import { kill } from '../../src/operator/kill.ts';
import { lastLogged } from '../../src/operator/log.ts';
import { planReplay, runReplay } from '../../src/operator/replay.ts';
import type { ReplayQuery } from '../../src/operator/replay-drafts.ts';
import { planLines, replayLines } from '../../src/operator/replay-text.ts';
import { collectProposals } from '../../src/steps/constitution/collect-proposals.ts';
import { openScreen } from '../console/screen.tsx';
import { acceptAll, acceptedSite } from '../support/accepted-site.ts';
import { seedItems } from '../support/seed.ts';
import { article, checksOnly, pass, prose, type SiteOptions } from '../support/site.ts';

type Site = Awaited<ReturnType<typeof acceptedSite>>;

const watch = { signal: new AbortController().signal };
const rubric = `${checksOnly}\n- [sources] Every claim has a source.\n`;
const stricter = rubric.replace('game-changer', 'synergy');

async function replayed({ project }: Site, query: ReplayQuery = {}) {
  const plan = await planReplay(project, query, watch);
  const result = await runReplay(project, plan, watch);
  return { plan, result, text: [...planLines(plan), ...replayLines(result)].join('\n') };
}

/** Items 1 and 2 passed; a person approved the first and rejected the second. Item 3 failed, and was overridden. */
async function judgedSite(options: SiteOptions = {}) {
  const site = await acceptedSite({ rubric, ...options });
  await seedItems(site.project, [
    { title: 'Liked', stage: 'waiting', text: article('Liked', 'This is dubious.') },
    { title: 'Hyped', stage: 'waiting', text: article('Hyped', 'Pure synergy.') },
    { title: 'Fine', stage: 'quarantined', text: article('Fine') },
  ]);
  await approve(site.project, '1-1');
  await reject(site.project, '2-1');
  await override(site.project, { id: 3 }, 'It is common knowledge.');
  return site;
}

async function propose(site: Site, text: string, target = 'rubrics/blog.md') {
  site.write({ [`.moai/proposals/${target}`]: text });
  await collectProposals(site.project);
}

test('an unaccepted rubric flips verdicts for and against the person, and nothing is recorded', async () => {
  const site = await judgedSite();
  site.write({ 'rubrics/blog.md': stricter });
  const record = () => Promise.all([lastLogged(site.project), site.item(1), site.item(2), site.item(3)]);
  const before = await record();
  const { plan, result, text } = await replayed(site);
  expect([plan.mode, plan.reviews, site.reviews().length]).toEqual(['change', 2, 2]);
  expect(text).toContain('2 reviews, likely to cost $0.04');
  expect(text).toMatch(/against you \(1\)\n {2}item 1 v1 "Liked": PASS -> FAIL, you approved it/);
  expect(text).toMatch(
    /agree with you \(2\)\n.*"Fine": FAIL -> PASS, you overrode it\n.*"Hyped": PASS -> FAIL/,
  );
  expect(result.agreement).toEqual({ of: 3, before: 1, now: 2 });
  expect(await record()).toEqual(before);

  await acceptAll(site);
  expect((await planReplay(site.project, {}, watch)).mode).toBe('change');
});

test('with nothing changed it measures agreement, and an unreadable reply is an error and no flip', async () => {
  const site = await judgedSite({
    critic: ({ text }) => (text.includes('dubious') ? { text: 'Hmm.' } : pass),
  });
  await seedItems(site.project, [{ title: 'Unjudged', stage: 'waiting' }]);
  const { result, text } = await replayed(site);
  expect(result.mode).toBe('agreement');
  expect(result.drafts.map(({ item, now, flipped }) => [item, now, flipped])).toEqual([
    [3, 'PASS', true],
    [2, 'PASS', false],
    [1, 'ERROR', false],
  ]);
  expect(text).toContain('It agrees with you on 1 of 2 drafts');
  expect(text).toContain('Errors, which are no verdicts (1)');
});

test('a published draft is no duplicate of itself or of later work, but a later copy still is one', async () => {
  const site = await acceptedSite({ agent: 'none' });
  const same = (title: string) => `---\ntitle: ${title}\n---\n\n${prose('same', 200)}\n`;
  await site.submit('first.md', same('First'));
  await site.run();
  await site.submit('second.md', same('Second'));
  await site.run();
  await override(site.project, { id: 2 }, 'A reprint.');
  await site.run();
  expect((await site.item(2)).stage).toBe('published');
  site.write({ 'rubrics/blog.md': checksOnly.replace('game-changer', 'synergy') });
  const { drafts } = (await replayed(site)).result;
  expect(drafts.map(({ item, was, now }) => [item, was, now])).toEqual([
    [2, 'FAIL', 'FAIL'],
    [1, 'PASS', 'PASS'],
  ]);
});

test("a proposal's outside command is named and never run", async () => {
  const site = await judgedSite();
  await propose(site, '---\nchecks:\n  ban: [synergy]\n  commands: [touch ran]\n---\n');
  const { result, text } = await replayed(site, { proposal: 'r1' });
  expect(text).toContain('Not run until it is accepted: touch ran');
  expect(result.drafts.map(({ now }) => now)).toEqual(['PASS', 'FAIL', 'PASS']);
  expect([site.read('ran'), site.read('rubrics/blog.md')]).toEqual([undefined, rubric]);
});

test('the daily budget and the kill switch stop it', async () => {
  const site = await judgedSite({ config: 'limits: { dailyUsd: 0.01 }' });
  const { plan, result } = await replayed(site);
  expect(result.stopped).toContain("Today's budget");
  expect(result.drafts.filter(({ now }) => now === 'SKIPPED')).toHaveLength(2);
  await kill(site.root, site.env);
  expect((await runReplay(site.project, plan, watch)).stopped).toMatch(/kill switch/i);
  await expect(replayed(site)).rejects.toThrow(/kill switch/i);
  expect(site.reviews()).toHaveLength(1);
});

test('the command line offers it on a proposal, and spends nothing without --yes', async () => {
  const site = await judgedSite();
  await propose(site, stricter);
  expect((await site.moai('show', 'r1')).stdout).toContain('moai replay --proposal r1');
  const refused = await site.moai('replay', '--proposal', 'r1');
  expect([refused.code, site.reviews().length]).toEqual([2, 0]);
  expect(refused.stderr).toContain('To run 2 reviews, likely to cost $0.04, add --yes.');
  expect((await site.json('replay', '--proposal', 'r1', '--limit', '1', '--yes')).drafts).toMatchObject([
    { item: 3, flipped: true, agrees: true },
  ]);
  expect((await site.json('stats', '--type', 'Blog')).firstPass).toMatchObject({ passed: 2, of: 3 });
});

test('in the console, p states the count, asks, and shows the flips', async () => {
  const site = await judgedSite();
  await propose(site, stricter);
  const screen = await openScreen(site.project);
  await screen.press('2');
  expect(screen.footer()).toContain('p replay');
  await screen.press('p');
  await screen.shows('Run 2 reviews, likely to cost $0.04?');
  expect(site.reviews()).toEqual([]);
  await screen.press('y');
  await expect.poll(screen.text, { timeout: 30_000 }).toContain('3 of 3 verdicts flipped');
  await screen.press('\u001b');
  expect(screen.selected()).toContain('Proposal for rubrics/blog.md');
});
