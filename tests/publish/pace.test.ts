import fc from 'fast-check';
import { expect, test } from 'vitest';
import { discard } from '../../src/operator/decide.ts';
import { lastLogged } from '../../src/operator/log.ts';
import { pacing } from '../../src/project/config/destination-pacing.ts';
import { nextOpening } from '../../src/publish/pace.ts';
import { dayIn, localMinute } from '../../src/text/local-time.ts';
import { minutes, openOutlet, stoppedClock } from '../support/outlet.ts';
import { mastodonServer } from '../support/services/mastodon.ts';

const timezone = 'America/New_York';
const wallClock = (at: number) => new Date(at).toLocaleString('sv-SE', { timeZone: timezone }).slice(8, 16);
const folder = (options: object) => ({ destination: { to: 'folder', path: 'published', ...options } });

test('a week with a change of the clocks and a night of downtime keeps every slot, cap and gap', async () => {
  // Wednesday, 00:00 in New York. The clocks go forward on Sunday the 14th.
  const clock = stoppedClock('2027-03-10T05:00:00Z');
  const slotted = await mastodonServer(clock);
  const capped = await mastodonServer(clock);
  const outlets = [
    {
      ...slotted,
      destination: { ...slotted.destination, slots: ['9:00', '0 18 * * *', '23:00'], perDay: 2 },
    },
    { ...capped, destination: { ...capped.destination, perDay: 3, gapMinutes: 150 } },
  ];
  const site = await openOutlet(outlets, clock.now, {});
  for (let number = 1; number <= 24; number++) await site.post(number);
  // Two runners would end their reviews in either order, and the first to pass goes out at once.
  await site.run();
  for (; wallClock(clock.at) < '17 00:00'; clock.at += minutes(60)) {
    const isDown = wallClock(clock.at) >= '11 17:00' && wallClock(clock.at) < '12 11:00';
    if (!isDown) await Promise.all([site.run(), site.run()]);
  }

  const days = (times: string[], ...numbers: number[]) =>
    numbers.flatMap(day => times.map(time => `${day} ${time}`));
  expect(slotted.posts.map(post => wallClock(post.at))).toEqual([
    ...days(['09:00', '18:00'], 10),
    '11 09:00',
    ...days(['18:00', '23:00'], 12),
    ...days(['09:00', '18:00'], 13, 14, 15, 16),
  ]);
  expect(capped.posts.map(post => wallClock(post.at))).toEqual([
    ...days(['00:00', '03:00', '06:00'], 10, 11),
    ...days(['11:00', '14:00', '17:00'], 12),
    ...days(['00:00', '03:00', '06:00'], 13),
    ...days(['00:00', '04:00', '07:00'], 14),
    ...days(['00:00', '03:00', '06:00'], 15, 16),
  ]);
  for (const { posts } of [slotted, capped])
    expect(posts.map(post => post.text)).toEqual(posts.map((_, index) => site.textOf(index + 1)));
}, 120_000);

test('of three articles at one a day, one goes out and two show their times, which move up when one leaves', async () => {
  const clock = stoppedClock();
  const site = await openOutlet([folder({ perDay: 1 })], clock.now, {});
  for (const number of [1, 2, 3]) await site.post(number);
  await site.run();
  const [second, third] = ['2027-03-11T05:00Z', '2027-03-12T05:00Z'].map(Date.parse);
  expect(await site.json('list')).toMatchObject([
    { stage: 'scheduled', dueAt: third },
    { stage: 'scheduled', dueAt: second },
    { stage: 'published' },
  ]);
  site.env.TZ = process.env.TZ;
  expect((await site.moai('list')).stdout).toContain(`(at ${localMinute(third)})`);
  expect((await site.moai('show', '2')).stdout).toContain(`Goes to published/2.md at ${localMinute(second)}`);

  const before = await site.project.store.get('item/000000002');
  await site.run();
  expect(await site.project.store.get('item/000000002')).toEqual(before);
  await discard(site.project, { id: 2 });
  await site.run();
  expect((await site.item(3)).waits).toMatchObject([{ at: second }]);
});

test('a network destination with no pace of its own does not take a backlog at once', async () => {
  const clock = stoppedClock();
  const server = await mastodonServer(clock);
  const site = await openOutlet([server], clock.now, {});
  for (const number of [1, 2]) await site.post(number);
  await site.run();
  expect(server.posts).toHaveLength(1);
  expect((await site.item(2)).waits).toMatchObject([{ at: clock.at + minutes(30) }]);
});

test('a send that a wrong clock dated next year holds nothing back once the clock is right', async () => {
  const clock = stoppedClock('2028-03-10T12:00:00Z');
  const site = await openOutlet([folder({ gapMinutes: 30 })], clock.now, {});
  for (const number of [1, 2, 3]) await site.post(number);
  await site.run();
  clock.at = stoppedClock().at;
  await site.run();
  expect((await site.item(2)).stage).toBe('published');
  expect((await site.item(3)).waits).toMatchObject([{ at: clock.at + minutes(30) }]);
});

test('a dry run says what would go where and when, and changes nothing', async () => {
  const server = await mastodonServer();
  const site = await openOutlet([server], Date.now, { gapMinutes: 60 });
  for (const number of [1, 2]) await site.post(number);
  const logged = await lastLogged(site.project);
  const [first, second] = await site.json('run', '--dry-run');
  expect(first).toMatchObject({ item: 1, text: site.textOf(1), note: 'If it passes review.' });
  expect(second.at - first.at).toBe(minutes(60));
  expect((await site.moai('run', '--dry-run')).stdout).toMatch(/1 +now +Post 1.* -> mastodon:127/);
  expect([await lastLogged(site.project), server.requests]).toEqual([logged, []]);
});

test.each(['25:00', '9am', '0 9 * *', '0 9 31 2 *', '* * * * * *', 900])(
  'the slot %j is refused, with examples',
  slot => {
    expect(pacing().slots.safeParse([slot]).error?.message).toContain('09:30');
  },
);

test('any run of openings keeps the gap and the cap, and uses a slot once', () => {
  const paces = fc.record({
    slots: fc.subarray(['30 2 * * *', '50 23 * * *', '15 1 * * *', '0 */6 * * *']),
    perDay: fc.integer({ min: 1, max: 4 }),
    gapMs: fc.nat(600).map(minutes),
    timezone: fc.constantFrom(timezone, 'America/Santiago', 'Asia/Kathmandu'),
  });
  const starts = fc.constantFrom('2027-03-13', '2027-04-03', '2027-09-04', '2027-11-06').map(Date.parse);
  const check = fc.property(
    paces,
    starts,
    fc.array(fc.nat(900).map(minutes), { minLength: 8 }),
    (pace, start, delays) => {
      const sent: number[] = [];
      for (const delay of delays) {
        const from = (sent.at(-1) ?? start) + delay;
        const at = nextOpening(pace, sent, from);
        expect(at).toBeGreaterThanOrEqual(
          Math.max(from, (sent.at(-1) ?? 0) + pace.gapMs + (pace.slots.length > 0 && !pace.gapMs ? 1 : 0)),
        );
        // A runner that wakes at that time finds it open.
        expect(nextOpening(pace, sent, at)).toBe(at);
        sent.push(at);
        expect(
          sent.filter(each => dayIn(pace.timezone, each) === dayIn(pace.timezone, at)).length,
        ).toBeLessThanOrEqual(pace.perDay);
      }
    },
  );
  fc.assert(check, { seed: 7, numRuns: 150 });
});
