import { expect, test } from 'vitest';
import { localMinute } from '../../src/text/local-time.ts';
import { openOutlet } from '../support/outlet.ts';
import { xServer } from '../support/services/x.ts';
import { openScreen } from './screen.tsx';

test.each([
  ['a', 'It went out?', 'sent'],
  ['x', 'It did not go out: send it?', 'failed'],
])('an unconfirmed send is answered with %s, in plain words', async (key, question, state) => {
  const server = await xServer({ canRead: false });
  const site = await openOutlet([server], Date.now);
  await site.post(1);
  server.fail('dropped-reply');
  await site.run();
  const screen = await openScreen(site.project);
  await screen.press('2');
  await screen.shows('Look there first');
  await screen.press(key);
  await screen.shows(question);
  await screen.press('y');
  await expect.poll(async () => Object.values((await site.item()).sends)).toMatchObject([{ state }]);
});

test('a scheduled item shows its time', async () => {
  const site = await openOutlet([{ destination: { to: 'folder', path: 'out' } }], Date.now, { perDay: 1 });
  for (const number of [1, 2]) await site.post(number);
  await site.run();
  const [{ at }] = (await site.item(2)).waits;
  const screen = await openScreen(site.project);
  await screen.shows(`Goes to out/2.md at ${localMinute(at)}`);
  await screen.shows(`at ${localMinute(at).slice(5)}`);
});
