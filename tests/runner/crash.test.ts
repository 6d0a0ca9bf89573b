import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { requeue } from '../../src/operator/decide.ts';
import { listItems } from '../../src/operator/lists.ts';
import { lastLogged } from '../../src/operator/log.ts';
import { readStatus } from '../../src/operator/status.ts';
import { article, openSite, wordCritic } from '../support/site.ts';

const kinds = [
  { ending: 'This is fine.', stage: 'published', repairs: 0 },
  { ending: 'This is dubious.', stage: 'published', repairs: 1 },
  { ending: 'We utilize it.', stage: 'published', repairs: 0 },
  { ending: 'This is hopeless.', stage: 'quarantined', repairs: 2 },
];

test('100 kills at random moments give no third repair, lose nothing and publish nothing twice or unreviewed', async () => {
  const passed = [];
  const site = await openSite({
    critic: request => {
      const reply = wordCritic(request);
      if (reply.text === 'RESULT: PASS') passed.push(request.text);
      return reply;
    },
  });
  let submitted = 0;
  const moments = fc.sample(fc.tuple(fc.boolean(), fc.noBias(fc.double({ min: 0, max: 1, noNaN: true }))), {
    seed: 9,
    numRuns: 100,
  });

  for (const [afterEvent, fraction] of moments) {
    const { stages } = await readStatus(site.project);
    for (let open = submitted - stages.published - stages.quarantined - stages.held; open < 2; open++) {
      submitted += 1;
      await site.submit(
        `${submitted}.md`,
        article(`Draft ${submitted}`, kinds[submitted % kinds.length].ending),
      );
    }
    const before = await lastLogged(site.project);
    const runner = site.start('run');
    // Half of the kills land just after something was recorded, where the next commit or the send is near.
    if (afterEvent)
      await expect.poll(() => lastLogged(site.project), { interval: 2 }).toBeGreaterThan(before);
    await setTimeout(afterEvent ? fraction ** 2 * 40 : fraction * 700);
    runner.child.kill('SIGKILL');
    await runner.ended;
  }

  for (const { id } of (await listItems(site.project, { stage: 'held' }, { limit: 100 })).rows) {
    await requeue(site.project, { id });
  }
  expect((await site.moai('run', '--until-idle')).code).toBe(0);

  const published = [];
  for (let id = 1; id <= submitted; id++) {
    const { stage, repairs } = kinds[id % kinds.length];
    const timeline = await site.timeline(id);
    expect(await site.item(id)).toMatchObject({ stage, repairs });
    expect(timeline.filter(kind => kind === 'repaired')).toHaveLength(repairs);
    expect(timeline.filter(kind => kind === 'published')).toHaveLength(stage === 'published' ? 1 : 0);
    if (stage !== 'published') continue;
    published.push(`${id}.md`);
    expect(passed.some(text => text.includes(site.read(`published/${id}.md`).trim()))).toBe(true);
  }
  expect(published.length).toBeGreaterThan(3);
  expect(readdirSync(join(site.root, 'published')).sort()).toEqual(published.sort());
}, 600_000);
