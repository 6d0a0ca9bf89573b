import { expect, test } from 'vitest';
import { bindings } from '../../src/console/keys.ts';
import { grouped, keyNames } from '../../src/console/views/help.ts';
import { keys, openScreen, projectWith } from './screen.tsx';

const introduction = `# Keys

Press \`?\` in [the console](console.md) for this list. The footer offers the keys that work now.
This page is made from \`src/console/keys.ts\` by \`npx vitest run tests/console/keys -u\`.
`;

const prompts = `## In a prompt

While a prompt is open, keys go to it alone. Only \`y\` confirms: \`n\`, Enter and Esc decline.
A text field takes \`←\` \`→\`, Home, End, Backspace, Delete, Ctrl-A, Ctrl-E, Ctrl-U and Ctrl-W. Tab completes a path.
`;

test('docs/keys.md is the key table', async () => {
  const tables = grouped(bindings).map(([name, rows]) => {
    const lines = rows.map(row => `| \`${keyNames(row).join('` `')}\` | ${row.does}. |`);
    return `## ${name}\n\n| Key | Does |\n|---|---|\n${lines.join('\n')}\n`;
  });
  await expect([introduction, ...tables, prompts].join('\n')).toMatchFileSnapshot('../../docs/keys.md');
});

test('? lists every key and marks those that work, and keys do not act behind it', async () => {
  const project = await projectWith([{ title: 'A', stage: 'waiting' }]);
  const screen = await openScreen(project, { width: 120, height: 60 });
  await screen.press('?');
  for (const { does } of bindings) expect(screen.text()).toContain(does);
  expect(screen.text()).toMatch(/• a +Approve/);
  expect(screen.text()).toMatch(/ {3}r +Requeue/);
  await screen.press('a');
  expect(screen.text()).not.toContain('Approve request 1-1');
  await screen.press(keys.esc);
  expect(screen.selected()).toContain('waiting');
});
