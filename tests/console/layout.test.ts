import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { realisticSeeds, type Seed } from '../support/seed.ts';
import { keys, openScreen, projectWith } from './screen.tsx';

const title = '絵文字👨‍👩‍👧と🇯🇵ｶﾞｲﾄﾞ、とても長い題名 '.repeat(6);
const awkward: Seed[] = [
  { title, stage: 'waiting', text: title.repeat(9), cautions: [title] },
  {
    title,
    stage: 'quarantined',
    text: title,
    repairs: [`新${title}`],
    findings: [{ item: '出典', message: title }],
  },
];

test('whatever is pressed, at whatever size, the frame fills the screen and no line overflows', async () => {
  const screen = await openScreen(await projectWith([...realisticSeeds(30), ...awkward]), { hint: title });
  const key = fc.constantFrom(
    ...'1234jkgGJKnN?/stxaowQ+[ ',
    keys.enter,
    keys.esc,
    keys.esc,
    keys.tab,
    keys.pgdn,
    title,
  );
  const size = fc.constantFrom([80, 24], [200, 60], [140, 16], [60, 16], [59, 30], [40, 12]);
  await fc.assert(
    fc.asyncProperty(size, fc.array(key, { maxLength: 8 }), async ([width, height], pressed) => {
      await screen.resize(width, height);
      for (const each of pressed) {
        await screen.press(each);
        expect(screen.lines()).toHaveLength(height);
        expect(screen.lines().filter(line => stringWidth(line) > width)).toEqual([]);
        expect(screen.text()).not.toMatch(/undefined|cannot be shown/);
      }
    }),
    { seed: 3, numRuns: 60, endOnFailure: true },
  );
});

test('a wide screen has the detail beside the list, and a tiny one says that it is too small', async () => {
  const screen = await openScreen(await projectWith(realisticSeeds(9)), { width: 200, height: 60 });
  expect(screen.text()).toMatch(/ID +STAGE.*│ It failed review/);
  await screen.resize(30, 8);
  expect(screen.text()).toContain('Too small');
});

test('a hint stays on every screen', async () => {
  const hint = `No model runs in this demo. ${'Long. '.repeat(12)}Switch it on.`;
  const screen = await openScreen(await projectWith(realisticSeeds(9)), { hint });
  for (const key of ['2', 'a', 'n', keys.enter, '?']) {
    await screen.press(key);
    expect(screen.text()).toMatch(/No model runs.*\n.*Switch it on\./);
  }
});
