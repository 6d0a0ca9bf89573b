import { expect, test } from 'vitest';
import { allowing } from '../../src/store/tool-rules.ts';
import { bash, openCodingSite } from '../support/coding.ts';
import { openGated } from '../support/gated.ts';

const spellings = [
  'git commit -m x',
  'git add . && git commit -m x',
  'git -C . commit -m x',
  'cd sub; /usr/bin/git commit -am x 2>&1 | tail -3',
  'bash -c "git commit -m x"',
  'git ci -m x',
  'cd missing; git ci -m x',
  'git config alias.save commit && git save -m x',
  'git commit -m "$(cat <<\'EOF\'\nA subject\nEOF\n)"',
];

test('however a commit is spelled, failing checks deny it and passing ones ask, with one run for each tree', async () => {
  const site = await openGated();
  for (const command of spellings) {
    expect(await site.bash(command), command).toMatchObject({
      code: 2,
      permissionDecisionReason: expect.stringContaining('ok is missing'),
    });
  }
  site.write({ ok: '' });
  for (const command of spellings) expect((await site.bash(command)).permissionDecision, command).toBe('ask');
  expect(site.runs()).toBe(2);
  expect(await site.bash('git gc && git status')).toEqual({ code: 0 });
});

test('a command that changes files and commits is told to do one thing at a time', async () => {
  const site = await openGated();
  site.write({ ok: '' });
  for (const first of ['rm ok', 'echo x > a.js', 'npm run fix', 'sh fix.sh', 'git stash pop', 'git rm ok']) {
    expect((await site.bash(`${first} && git commit -am x`)).permissionDecisionReason).toContain(
      'a call of its own',
    );
  }
  expect((await site.bash('git merge other')).permissionDecisionReason).toContain('--no-commit');
});

test('with no checks the gate says so, and only the approval remains', async () => {
  const site = await openGated('semi-auto', '');
  expect(await site.bash('git commit -m x')).toMatchObject({
    permissionDecision: 'ask',
    permissionDecisionReason: expect.stringContaining('No checks are configured'),
  });
});

test.each([
  ['checks: [no-such-program]', 'is not installed'],
  ['checks: [sleep 60]\nlimits: { checkSeconds: 1 }', 'did not end in 1 s'],
])('"%s" is a named failure', async (config, cause) => {
  const site = await openGated('semi-auto', config);
  expect(await site.bash('git commit -m x')).toMatchObject({
    code: 2,
    permissionDecisionReason: expect.stringContaining(cause),
  });
});

test.each([
  ['semi-auto', 'Start'],
  ['automatic', 'Work'],
])('at %s, a plain claude with an allow rule and failing checks leaves HEAD at %s', async (tier, subject) => {
  const site = await openGated(tier);
  await site.plain([bash('git commit --allow-empty -m Work')]);
  expect(site.git('log', '-1', '--format=%s')).toBe(subject);
});

test('in moai claude, a commit waits in the inbox with its command, diff and checks', async () => {
  const site = await openGated();
  site.write({ ok: 'new line\n' });
  const ended = site.launched([bash('git add ok && git commit -m Work')]);
  await expect.poll(() => site.json('inbox')).toMatchObject([{ id: 'r1', kind: 'commit' }]);
  const { stdout } = await site.moai('show', 'r1');
  for (const part of ['git add ok && git commit', '+new line', 'Passed: sh check.sh'])
    expect(stdout).toContain(part);
  await site.moai('approve', 'r1');
  await ended;
  expect(site.git('log', '-1', '--format=%s')).toBe('Work');
  expect(site.runs()).toBe(1);
});

test('"always allow" does not cover a commit, and an approval is only for the files that were shown', async () => {
  const site = await openCodingSite({ tier: 'semi-auto' });
  await site.project.store.commit(allowing('Bash(git *)', { at: 0, actor: 'ann' }));
  site.play(bash('git commit --allow-empty -m Work'));
  const run = site.code({ allow: ['Bash(git *)'] });
  expect(await site.request('r1')).toMatchObject({
    kind: 'commit',
    cautions: [expect.stringContaining('No checks')],
  });
  await expect(site.answer('r1', { approved: true, always: true })).rejects.toThrow('only once');
  site.write({ 'late.js': '1' });
  await site.answer('r1', { approved: true });
  await run;
  expect(site.results()[0]?.text).toContain('The files have changed');
});

test("checks that outlast the agent's limit on silence do not end it", async () => {
  const site = await openCodingSite({ tier: 'semi-auto', config: 'checks: ["sleep 7; exit 1"]' });
  site.play(bash('git commit --allow-empty -m Work'));
  const limits = { turns: 5, seconds: 100, silenceSeconds: 5, launchUsd: 20 };
  expect(await site.code({}, { limits })).toMatchObject({ ok: true });
  expect(site.results()[0]?.text).toContain('exit code 1');
});
