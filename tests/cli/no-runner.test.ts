import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localSettings } from '../../src/claude/settings-places.ts';
import { paths } from '../../src/project/paths.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { jsonAt, newUser } from '../support/set-up.ts';

async function project() {
  const user = newUser();
  const root = scratch();
  const moai = async (...args: string[]) => (await user.moai(root, ...args)).stdout;
  await moai('init', '--yes');
  return { root, moai, inbox: async () => JSON.parse(await moai('inbox', '--json')) };
}

test('a proposal reaches the inbox and is merged with no runner alive', async () => {
  const { root, moai, inbox } = await project();
  writeFiles(root, { '.moai/proposals/rubrics/post.md': 'Be brief.\n' });
  expect(await inbox()).toMatchObject([{ id: 'r1', kind: 'proposal' }]);
  await moai('approve', 'r1');
  expect(readFileSync(join(root, 'rubrics/post.md'), 'utf8')).toBe('Be brief.\n');
  expect(await inbox()).toEqual([]);
});

test('rubrics are fitted freely at first, and a later change is in the inbox with no runner alive', async () => {
  const { root, moai, inbox } = await project();
  appendFileSync(join(root, 'rubrics/blog.md'), '- One.\n');
  expect(await inbox()).toEqual([]);
  await moai('accept');
  appendFileSync(join(root, 'rubrics/blog.md'), '- Two.\n');
  expect(await inbox()).toMatchObject([{ kind: 'constitution' }]);
});

test('the settings follow a tier that was lowered by hand, and raising it again takes accepting', async () => {
  const { root, moai } = await project();
  const byHand = async (tier: string) => {
    writeFiles(root, { [paths.workflow]: `workflow:\n  autonomy_tier: ${tier}\n` });
    return JSON.parse(await moai('tier', '--json')).tier;
  };
  await moai('tier', 'automatic');
  expect(await byHand('semi-auto')).toBe('semi-auto');
  expect(jsonAt(root, localSettings).permissions.defaultMode).toBe('default');
  expect(await byHand('automatic')).toBe('semi-auto');
});
