import { expect, test } from 'vitest';
import type { Seed } from '../support/seed.ts';
import { keys, openScreen, projectWith } from './screen.tsx';

async function opened(seed: Omit<Seed, 'title' | 'stage'>) {
  const screen = await openScreen(await projectWith([{ title: 'Draft', stage: 'quarantined', ...seed }]));
  await screen.press(keys.enter);
  return screen;
}

const numbered = (count: number, end = '\n') =>
  Array.from({ length: count }, (_, at) => `Line ${at + 1}.${end}`).join('');

test.each(['\n', '\r\n'])(
  'each finding stands under the line that it quotes, with %j line ends',
  async end => {
    const screen = await opened({
      text: numbered(200, end),
      findings: [
        { item: 'tone', message: 'Too dry overall.' },
        { item: 'ban', message: 'By number.', line: 2 },
        { item: 'sources', message: 'By quote.', quote: 'ＬＩＮＥ  150.' },
      ],
    });
    expect(screen.text()).toMatch(
      /1\. \[tone\] Too dry overall\.\n\n +1 │ Line 1\.\n +2 │ Line 2\.\n +└ 2\. \[ban\]/,
    );
    await screen.press('n', 'n');
    expect(screen.text()).toMatch(/150 │ Line 150\.\n +└ 3\. \[sources\] By quote\./);
  },
);

test('a 1 MB draft scrolls to its last line and back', async () => {
  const screen = await opened({
    text: `${numbered(60_000)}${'あ'.repeat(90_000)}終`,
    findings: [{ item: 'a', message: 'b' }],
  });
  await screen.press(keys.pgdn, 'j');
  expect(screen.lines()[3]).toContain('18 │ Line 18.');
  await screen.press('G', 'j');
  expect(screen.lines().at(-3)).toMatch(/終$/);
  await screen.press('g');
  expect(screen.text()).toContain('1 │ Line 1.');
});

test('the metadata and the timeline have sections of their own, with each cost', async () => {
  const screen = await opened({ meta: 'hypothesis: Short posts win.\n' });
  await screen.press(keys.tab);
  expect(screen.text()).toMatch(/Source: drafts\/draft-1\.md.*hypothesis: Short posts win\./s);
  await screen.press(keys.tab);
  expect(screen.text()).toMatch(/failed by critic: FAIL, 1 finding +\$0\.02.*repaired by fixer.*\$0\.03/s);
  await screen.press('G');
  expect(screen.text()).toContain('Cost in all: $0.12');
  await screen.press(keys.esc);
  expect(screen.selected()).toContain('Draft');
});

test('any two versions are compared word by word, in Japanese too', async () => {
  const screen = await opened({
    text: '今日は天気が良いので散歩します。\n',
    repairs: ['明日は天気が良いので散歩します。\n', '明日は天気が良いので買い物します。\n'],
  });
  await screen.press(keys.tab, keys.tab, keys.tab);
  expect(screen.text()).toContain('明日は天気が良いので[-散歩-]{+買い物+}します。');
  await screen.press('[');
  expect(screen.text()).toMatch(
    /From version 1 \(submit\) to version 3 \(repair\).*\[-今日-\]\{\+明日\+\}.*\[-散歩-\]/s,
  );
  await screen.press('{');
  expect(screen.text()).toContain('[-今日-]{+明日+}は天気が良いので散歩します。');
});
