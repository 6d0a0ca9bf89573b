import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadConfig } from '../../src/project/config.ts';
import { paths } from '../../src/project/paths.ts';
import { readTier } from '../../src/project/read-tier.ts';
import { openAutonomous } from '../support/autonomous.ts';
import { cli } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { newUser, treeOf } from '../support/set-up.ts';
import { openTerminal } from '../support/terminal.ts';

const [enter, down, ctrlC] = ['\r', '\x1b[B', '\x03'];

function site() {
  const user = newUser();
  const root = scratch({
    'package.json': '{"dependencies": {"zenn-cli": "1"}, "scripts": {"lint": "textlint ."}}',
  });
  user.git(root, 'init');
  function open(...args: string[]) {
    const screen = openTerminal(process.execPath, [cli, ...args], {
      cwd: root,
      env: { HOME: user.home },
      rows: 60,
    });
    onTestFinished(screen.close);
    const answer = async (question: string | RegExp, keys: string) => {
      await screen.shows(question);
      screen.type(keys);
    };
    return { ...screen, answer };
  }
  return { ...user, root, open };
}

const answered = [
  '--autonomy-tier',
  'automatic',
  '--agent',
  'none',
  '--language',
  'en',
  '--site',
  'none',
  '--no-checks',
  '--scope',
  'local',
  '--no-codeowners',
];

test('a person compares the tiers, takes what was noticed, reads the preview and is told what comes next', async () => {
  const { root, open } = site();
  const screen = open('init');
  await screen.answer('Autonomy tier', down);
  expect(screen.text()).toMatch(
    /defaultMode +default +acceptEdits +bypassPermissions\nSync gate +block +advisory +advisory\nCommit gate +on +off +off\nSubagent supervision +block +block +dormant/,
  );
  await screen.answer('❯ automatic', enter);
  await screen.answer('Who reviews', enter);
  await screen.answer('Language', enter);
  await screen.answer('❯ zenn (found here)', enter);
  await screen.answer('Check commits with npm run lint?', enter);
  await screen.answer('❯ this project', enter);
  await screen.answer('Who owns', `me${enter}`);
  await screen.answer('names no code owner', `@example.com${enter}`);
  await screen.shows('Write these files?');
  expect(screen.text()).toContain('create   .claude/settings.local.json');
  expect(existsSync(join(root, '.moai'))).toBe(false);
  screen.type(enter);
  expect(await screen.exited).toMatchObject({ exitCode: 0 });
  expect(screen.text().trimEnd()).toMatch(/"moai submit FILE" and "moai"\.$/);
  expect(readTier(root, {}).tier).toBe('automatic');
  expect(loadConfig(root)).toMatchObject({
    checks: ['npm run lint'],
    content: { blog: { publish: [{ path: 'articles' }] } },
  });
  expect(treeOf(root)['.github/CODEOWNERS']).toContain('/rubrics me@example.com\n');

  const once = treeOf(root);
  const second = open('init');
  await second.answer('❯ automatic', enter);
  expect(await second.exited).toMatchObject({ exitCode: 0 });
  expect(treeOf(root)).toEqual(once);
});

test.each([
  ['Ctrl-C at a question', [], 'Autonomy tier', ctrlC],
  ['Ctrl-C at the preview, which flags alone lead to,', answered, 'Write these files?', ctrlC],
  ['a no at the preview', answered, 'Write these files?', `n${enter}`],
])('%s writes nothing', async (_, flags, question, keys) => {
  const { root, open } = site();
  const before = treeOf(root);
  const screen = open('init', ...flags);
  await screen.answer(question, keys);
  expect(await screen.exited).toMatchObject({ exitCode: 3 });
  expect(screen.text()).toContain('Nothing was written.');
  expect(treeOf(root)).toEqual(before);
});

test('Ctrl-C at the offer of a proof declines only that, and the set-up is reported', async context => {
  const { user, root } = await openAutonomous(context);
  const screen = user.inTerminal(root, 'init', '--autonomy-tier', 'fully-autonomous');
  await screen.shows('Make it now?');
  screen.type(ctrlC);
  expect(await screen.exited).toMatchObject({ exitCode: 0 });
  expect(screen.text()).toContain('Tier: automatic');
});

test('uninit asks first, and Enter declines', async () => {
  const { root, open, moai } = site();
  await moai(root, 'init', '--yes');
  for (const [keys, stays] of [
    [enter, true],
    [`y${enter}`, false],
  ] as const) {
    const screen = open('uninit');
    await screen.answer('Take these back?', keys);
    await screen.exited;
    expect(existsSync(join(root, paths.pipeline))).toBe(stays);
  }
});
