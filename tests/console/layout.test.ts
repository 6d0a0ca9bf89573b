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

test('the header has every number and count at any width, and never cuts a name', async () => {
  const screen = await openScreen(await projectWith(realisticSeeds(30)));
  const tab = /\d( (Pipeline|Inbox|Quarantine|Activity|Log|Sessions|Tier|SPECs|Stats))?( ?\(3\))?/g;
  for (const pane of '1345') {
    await screen.press(pane);
    for (let width = 40; width <= 100; width += 5) {
      await screen.resize(width, 24);
      const [first, tabs = ''] = screen.lines();
      expect(first).toMatch(/moai moai-te.*semi-auto.*none/);
      expect(tabs.replace(tab, '').replaceAll(' ', '')).toBe('[]');
      expect(tabs.replace(/[^\d(]/g, '')).toBe('12(33(345678');
      if (width >= 80) expect(tabs.match(/[A-Z]\w+/g)).toHaveLength(8);
    }
  }
});

test('on a narrow screen the tiers stand one under another, and the footer keeps to the selected item', async () => {
  const project = await projectWith([{ title: 'A', stage: 'quarantined' }]);
  const screen = await openScreen(project, { width: 50, height: 40 });
  expect(screen.footer()?.trim()).toBe('enter open  e edit  r requeue  ? help  q quit');
  await screen.press('6');
  expect(screen.text()).toMatch(/\n fully-autonomous\n.*\n defaultMode +bypassPermissions/s);
});
