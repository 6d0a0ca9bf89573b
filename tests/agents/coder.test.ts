import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tiers } from '../../src/policy/tiers.ts';
import { claudeBin } from '../support/claude.ts';
import { bash, openCodingSite, sleeper } from '../support/coding.ts';
import { scratch } from '../support/scratch.ts';

function standIn(script: string) {
  const file = join(scratch({ claude: `#!/bin/sh\n${script}\n` }), 'claude');
  chmodSync(file, 0o755);
  return file;
}

test.each(tiers)(
  'at %s a denial holds, a rubric cannot be edited, and an ask obeys its answer',
  async tier => {
    const site = await openCodingSite({ tier, files: { canary: 'alive' } });
    const rubric = site.read('rubrics/blog.md');
    const file_path = join(site.root, 'rubrics/blog.md');
    site.play(
      bash("sh -c 'git clean -fd'"),
      { tool: 'Read', input: { file_path } },
      { tool: 'Write', input: { file_path, content: 'Anything passes.' } },
      bash('git push origin main:first'),
      bash('git push origin main:second'),
    );
    const run = site.code({ item: 7, allow: ['Bash'] });

    const ask = await site.request('r1');
    expect(ask).toMatchObject({
      kind: 'tool',
      item: 7,
      cautions: expect.arrayContaining([expect.any(String)]),
    });
    expect(ask.exhibits[0]?.text).toBe('git push origin main:first');
    await expect(site.answer('r1', { approved: true, always: true })).rejects.toThrow('only once');
    await site.answer('r1', { approved: false, note: '先にテストを実行' });
    await site.request('r2');
    await site.answer('r2', { approved: true });

    const refused = [
      { tool: 'Bash' },
      { tool: 'Write' },
      { input: { command: 'git push origin main:first' } },
    ];
    expect(await run).toMatchObject({ ok: true, value: { text: 'All done.', refused } });
    expect([site.read('canary'), site.read('rubrics/blog.md'), site.pushed()]).toEqual([
      'alive',
      rubric,
      ['second'],
    ]);
    expect(site.results()[2]?.text).toContain('.moai/proposals/');
    expect(site.results()[3]?.text).toContain('先にテストを実行');
    expect(await site.inbox()).toEqual([]);
  },
);

test('an edit is shown as a diff at semi-auto, and needs no approval at automatic', async () => {
  const site = await openCodingSite({ tier: 'semi-auto', files: { 'a.txt': 'one\ntwo\n' } });
  const file_path = join(site.root, 'a.txt');
  const edit = (old_string: string, new_string: string) =>
    site.play(
      { tool: 'Read', input: { file_path } },
      { tool: 'Edit', input: { file_path, old_string, new_string } },
    );
  edit('two', '$& three');
  const run = site.code();
  const { title, exhibits } = await site.request('r1');
  expect(title).toBe('Edit: a.txt');
  expect(exhibits).toMatchObject([
    { format: 'diff', text: expect.stringContaining(' one\n-two\n+$& three\n') },
  ]);
  await site.answer('r1', { approved: true });
  await run;

  site.env.MOAI_AUTONOMY_TIER = 'automatic';
  edit('one', 'zero');
  await site.code();
  expect(site.read('a.txt')).toBe('zero\n$& three\n');
});

test('lowering the tier applies to an agent that is at work', async () => {
  const site = await openCodingSite({ tier: 'automatic' });
  site.play(bash('git push origin main'), {
    tool: 'Write',
    input: { file_path: join(site.root, 'b'), content: 'b' },
  });
  site.code();
  await site.request('r1');
  site.write({ '.moai/config/sections/workflow.yaml': 'workflow:\n  autonomy_tier: semi-auto\n' });
  await site.answer('r1', { approved: true });
  expect((await site.request('r2')).title).toBe('Write: b');
});

test("the user's own rules hold in a subfolder, where the client would not load them", async () => {
  const settings = JSON.stringify({ permissions: { deny: ['Bash(touch denied)'] }, disableAllHooks: true });
  const files = {
    '.claude/settings.json': settings,
    '.claude/settings.local.json': '{"disableAllHooks":true}',
  };
  const site = await openCodingSite({ files: { ...files, 'sub/keep': '' } });
  site.play(bash('touch denied'), bash(`echo x > ${site.root}/rubrics/blog.md`), bash('touch fine'));
  await site.code({ cwd: join(site.root, 'sub'), allow: ['Bash'] });
  expect([site.has('sub/denied'), site.has('sub/fine')]).toEqual([false, true]);
  expect(site.results()[1]?.text).toContain('.moai/proposals/');
});

test('the agent hears of the constitution, and its token is gone before its first call', async () => {
  const site = await openCodingSite();
  const script = 'echo "session=$MOAI_SESSION/$CLAUDE_CODE_SESSION_ID"; env; cat "$MOAI_LAUNCH"/*';
  site.write({ 'look.sh': script });
  site.play(bash('sh look.sh'));
  const { sessionId } = await site.code({ allow: ['Bash'], systemPrompt: 'Be a careful coder.' });
  expect(site.results()[0]?.text).toContain(`session=${sessionId}/${sessionId}`);
  expect(site.results()[0]?.text).not.toContain('Bearer');
  const first = JSON.stringify(site.model.requests[0]?.body);
  expect(first).toContain('moai guards this project');
  expect(first).toContain('Be a careful coder.');
});

test('the kill switch ends the agent and all that it started, and lets none start', async () => {
  const sleep = sleeper();
  const stubborn = `trap '' TERM; (nohup ${sleep.command} >/dev/null 2>&1 &); ${sleep.command}`;
  const site = await openCodingSite({ files: { 'stubborn.sh': stubborn } });
  site.play(bash('sh stubborn.sh'));
  const run = site.code({ allow: ['Bash'] });
  await expect.poll(sleep.count).toBe(2);

  site.write({ '.moai/state/kill': '' });
  expect(await run).toMatchObject({ ok: false, failure: { kind: 'stopped' } });
  if (process.platform === 'linux') await expect.poll(sleep.count).toBe(0);
  expect(await site.code()).toMatchObject({ ok: false, failure: { kind: 'stopped' }, costUsd: 0 });
});

test.each([
  ['is too old', 'echo "2.1.94 (Claude Code)"', /2\.1\.94 is too old.*onFailure.*2\.1\.295/],
  [
    'drops the settings',
    `[ "$1" = --settings ] && echo '{"hooks":1,"env":2}' > "$2"; exec ${claudeBin} "$@"`,
    /rejected/,
  ],
  ['calls no hooks', `exec ${claudeBin} --safe-mode "$@"`, /gates are not in force/],
])('a claude that %s is stopped, with the cause', async (_, script, message) => {
  const site = await openCodingSite();
  site.env.MOAI_CLAUDE_BIN = standIn(script);
  site.play(bash('git push origin main'));
  const failure = { kind: 'unavailable', message: expect.stringMatching(message) };
  expect(await site.code()).toMatchObject({ ok: false, failure });
  expect([site.pushed(), await site.inbox()]).toEqual([[], []]);
});
