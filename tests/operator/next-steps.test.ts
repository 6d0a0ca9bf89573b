import { expect, test } from 'vitest';
import { reject } from '../../src/operator/answer.ts';
import { inConsole, onPage } from '../../src/operator/next-steps.ts';
import { openScreen, projectWith } from '../console/screen.tsx';

test.each([
  ['Run "moai show 12" to see where it stands.', 'Open item 12 to see where it stands.'],
  ['Cure that, then run "moai requeue 3".', 'Cure that, then press r to requeue it.'],
  ['Run "moai discard 3 --undo" to bring it back.', 'Press u to bring it back.'],
  ['It was not merged. To drop it: moai reject r4', 'It was not merged. To drop it, press x.'],
  ['It is on. Only a person lifts it, with "moai resume".', 'It is on. Press R to lift it.'],
  ['Run "moai accept" there.', 'Run "moai accept" there.'],
])('the console rewords: %s', (said, shown) => expect(inConsole(said)).toBe(shown));

test('the page names its button, except for a proof that another user must run', () => {
  expect(onPage('There is none. Run "moai sandbox verify".')).toBe('There is none. Press "Run the proof".');
  const asRoot = 'Run "moai sandbox verify" as an ordinary user.';
  expect(onPage(asRoot)).toBe(asRoot);
});

test('a refusal in the console points to a pane, while a draft that names a command is shown as it is', async () => {
  const project = await projectWith([{ title: 'A', stage: 'waiting', text: 'Run "moai inbox".\n' }]);
  const screen = await openScreen(project, { width: 130 });
  await screen.press('a');
  expect(screen.text()).toContain('│ Run "moai inbox".');
  await reject(project, '1-1');
  await screen.press('y');
  expect(screen.text()).toMatch(/is not open: .*Look in the Inbox to see what waits\./);
});
