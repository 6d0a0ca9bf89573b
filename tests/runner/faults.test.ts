import fc from 'fast-check';
import { expect, test } from 'vitest';
import { approve, reject } from '../../src/operator/answer.ts';
import { readStatus } from '../../src/operator/status.ts';
import { readAsk } from '../../src/store/asks.ts';
import { minutes, openOutlet } from '../support/outlet.ts';
import { blueskyServer } from '../support/services/bluesky.ts';
import { mastodonServer } from '../support/services/mastodon.ts';
import { xServer } from '../support/services/x.ts';

const count = 167;

test('500 sends under faults give no duplicate, no loss and nothing unreviewed', async () => {
  let ahead = 0;
  const now = () => Date.now() + ahead;
  const servers = await Promise.all([mastodonServer, blueskyServer, xServer].map(start => start({ now })));
  const site = await openOutlet(servers, now);
  for (let number = 1; number <= count; number++) await site.post(number);
  await site.post(count + 1, ' A game-changer.');

  let runner: ReturnType<typeof site.start>;
  let kills = 0;
  const kill = async () => {
    kills += 1;
    runner.child.kill('SIGKILL');
    await runner.ended;
  };
  const faults = [
    { before: () => kill().then(() => 'lose') },
    { before: kill },
    { after: kill },
    ...([429, 500, 'dropped-reply', 'error-after-storing'] as const).flatMap(fault => [fault, fault]),
  ];
  for (const [seed, server] of servers.entries()) {
    const order = fc.shuffledSubarray([...faults, ...Array(140).fill(undefined)], {
      minLength: faults.length + 140,
    });
    for (const fault of fc.sample(order, { seed, numRuns: 1 }).flat()) server.fail(fault);
  }

  const published = async () => (await readStatus(site.project)).stages.published;
  for (let round = 0; round < 80 && (await published()) < count; round++) {
    // Each runner starts six minutes after the last, by its clock and the services'.
    ahead += minutes(6);
    site.write({ 'clock.cjs': `const { now } = Date; Date.now = () => now() + ${ahead};` });
    site.env.NODE_OPTIONS = '--require ./clock.cjs';
    runner = site.start('run', '--until-idle');
    await runner.ended;
    for (const { id, item } of await site.inbox()) {
      const { data } = (await readAsk<{ destination: string }>(site.project.store, id)).value;
      const server = servers.find(({ url }) => data.destination.includes(new URL(url).host));
      const wentOut = server.posts.some(post => post.text === site.textOf(item));
      await (wentOut ? approve : reject)(site.project, id);
    }
  }

  const reviewed = Array.from({ length: count }, (_, index) => site.textOf(index + 1)).sort();
  for (const { posts } of servers) expect(posts.map(post => post.text).sort()).toEqual(reviewed);
  expect((await readStatus(site.project)).stages).toMatchObject({ published: count, quarantined: 1 });
  expect(kills).toBe(9);
}, 300_000);
