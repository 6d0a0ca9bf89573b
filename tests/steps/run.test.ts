import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approve, reject } from '../../src/operator/answer.ts';
import { discard, requeue } from '../../src/operator/decide.ts';
import { showItem } from '../../src/operator/show.ts';
import { specDiff } from '../../src/operator/spec-result.ts';
import { loadConfig } from '../../src/project/config.ts';
import { addSpend, spentOn } from '../../src/store/spend.ts';
import { bash, sleeper } from '../support/coding.ts';
import { needsSandbox } from '../support/needs.ts';
import { commit, greeting, implement, openSpecSite, specId, stop, write } from '../support/spec-runs.ts';

import { specFiles, under } from '../support/specs.ts';

const branch = `moai/${specId}`;
const clone = `.moai/work/${specId}`;

test('a SPEC is built in its own clone, its checks ask nobody, and the user’s files stay as they are', async () => {
  const site = await openSpecSite({ config: 'setup: echo ready > setup.local' });
  await site.kickOff();
  site.write({ 'README.md': '# Mine\n', 'staged.txt': 'staged\n' });
  site.git('add', 'staged.txt');
  const before = site.git('status', '--porcelain');
  site.play('coder', [
    ...implement,
    bash('node --test'),
    bash('node greet.js'),
    write('left.js', '// left\n'),
  ]);
  await site.run();

  expect(await site.item()).toMatchObject({
    stage: 'done',
    spec: { run: { branch, failures: [], refused: [] } },
  });
  expect(site.git('log', '--format=%s', `main..${branch}`).split('\n')).toEqual([
    `docs(${specId}): mark as completed`,
    `docs(${specId}): sync-phase artifacts`,
    `chore(${specId}): commit what the run left`,
    'feat: greet',
    `docs(${specId}): approved plan`,
  ]);
  expect(site.git('diff', '--name-only', 'main', branch, '--', ':!.moai/specs')).toBe('greet.js\nleft.js');
  expect(site.git('show', `${branch}:.moai/specs/${specId}/spec.md`)).toContain('\nstatus: completed\n');
  expect(site.read(`${clone}/setup.local`)).toBe('ready\n');
  expect(site.git('status', '--porcelain')).toBe(before);
});

test('a coder that gets nowhere is held, each launch is paid for once, and a requeue gives it new turns', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  await site.run();
  const { item, timeline, costUsd } = await showItem(site.project, 1);
  expect(item).toMatchObject({ stage: 'held', reason: expect.stringMatching(/same files.*node greet\.js/) });
  const [first = 0, , third = 0] = timeline.flatMap(
    entry => (entry.actor === 'coder' && entry.costUsd) || [],
  );
  expect(third).toBeGreaterThan(0);
  expect(third).toBeLessThan(first * 1.5);
  expect(await spentOn(site.project.store, Date.now())).toBeCloseTo(costUsd, 4);

  await requeue(site.project, { id: 1 });
  site.play('coder', [stop, ...implement]);
  await site.run();
  expect((await site.item()).stage).toBe('done');
});

test('a run that was refused and changed nothing is not done, and show names the command', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  site.play('coder', [bash('git push --force origin main')]);
  await site.run();
  expect((await site.item()).stage).toBe('held');
  expect((await site.moai('show', '1')).stdout).toContain('was refused: Bash: git push --force origin main');
});

test('at semi-auto a further turn waits for a person, and rejecting it holds the SPEC', async () => {
  const site = await openSpecSite({ tier: 'semi-auto' });
  await site.kickOff();
  await site.run();
  await site.run();
  expect(await site.inbox()).toMatchObject([{ id: 'r1', kind: 'turn' }]);
  expect(site.requestsOf('coder')).toHaveLength(1);

  await approve(site.project, 'r1');
  await site.run();
  expect(site.requestsOf('coder').map(({ text }) => text.includes('"node greet.js" fails'))).toEqual([
    false,
    true,
  ]);
  await reject(site.project, 'r2', 'Enough');
  expect(await site.item()).toMatchObject({ stage: 'held', reason: 'A further turn was rejected: Enough' });
});

test('an agent that waits for a person lets others move, and its approved call is made once', async () => {
  const site = await openSpecSite();
  await site.kickOff([specId, 'SPEC-OTHER-001']);
  const call = bash(`node -e "require('fs').appendFileSync('calls.txt', 'x')"`);
  site.play('coder', [call]);
  site.play('coder', implement, 'SPEC-OTHER-001');
  await site.run(1);
  await site.run(1);
  expect([(await site.item(1)).stage, (await site.item(2)).stage]).toEqual(['running', 'done']);
  expect(await site.inbox()).toMatchObject([{ id: 'r1', kind: 'tool', item: 1 }]);
  expect(site.requestsOf('coder')).toHaveLength(1);

  await approve(site.project, 'r1');
  site.play('coder', [call, ...implement]);
  await site.run(1);
  expect((await site.item()).stage).toBe('done');
  expect(site.git('show', `${branch}:calls.txt`)).toBe('x');
});

test('two SPECs run side by side', async () => {
  const site = await openSpecSite();
  const ids = [specId, 'SPEC-OTHER-001'];
  await site.kickOff(ids);
  const onceBothRun = async () => {
    await expect.poll(() => ids.every(id => site.requestsOf('coder', id).length > 0)).toBe(true);
    return bash('git status');
  };
  for (const id of ids) site.play('coder', [onceBothRun, ...implement], id);
  await site.run(2);
  expect(ids.map(id => site.git('show', `moai/${id}:greet.js`))).toEqual([greeting.trim(), greeting.trim()]);
});

test('a run that is killed goes on in its session, and the sandbox’s leftovers are in no commit', async context => {
  needsSandbox(context);
  const site = await openSpecSite();
  await site.kickOff();
  site.play('coder', [...implement, { silent: true }]);
  const runner = site.start('run');
  await expect.poll(() => site.requestsOf('coder').length, { timeout: 90_000 }).toBe(3);
  runner.child.kill('SIGKILL');
  await runner.ended;
  for (const name of ['.bashrc', '.gitconfig', '.mcp.json', '.git/config.lock'])
    writeFileSync(join(site.root, clone, name), '', { mode: 0o444 });

  site.play('coder', [write('more.js', '// more\n'), commit('feat: more')]);
  await site.run();
  expect(await site.item()).toMatchObject({ stage: 'done', spec: { run: { withheld: [] } } });
  expect(site.requestsOf('coder')[3]?.toolResults).toHaveLength(2);
  expect(site.git('log', '--format=', '--name-only', `main..${branch}`, '--', ':!.moai/specs')).toBe(
    'more.js\ngreet.js',
  );
  expect(JSON.stringify(await specDiff(site.project, 1))).not.toMatch(/bashrc|gitconfig/);
  expect(await site.inbox()).toEqual([]);
});

test('the sync gate sees only what was committed, and an advisory failure is on show', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  site.play('coder', [write('words.local', greeting), write('greet.js', "require('./words.local');\n")]);
  await site.run();
  expect(await site.item()).toMatchObject({
    stage: 'done',
    reason: 'It finished with failures: node greet.js.',
  });
  expect((await site.moai('show', '1')).stdout).toContain("Cannot find module './words.local'");
});

test('a setup that fails holds the SPEC before any agent is paid for', async () => {
  const site = await openSpecSite({ config: 'setup: no-such-installer ci' });
  await site.kickOff();
  await site.run();
  expect(await site.item()).toMatchObject({
    stage: 'held',
    reason: expect.stringContaining('"no-such-installer ci"'),
  });
  expect(site.requestsOf('coder')).toEqual([]);
});

test('the git configuration of a clone runs nothing outside the sandbox', async () => {
  const site = await openSpecSite({ tier: 'semi-auto' });
  await site.kickOff();
  await site.run();
  const canary = join(site.root, 'canary');
  site.write({ [`${clone}/draft.js`]: '// unsaved\n' });
  site.git('-C', join(site.root, clone), 'config', 'core.fsmonitor', `touch ${canary}`);
  await approve(site.project, 'r1');
  await site.run();
  expect(await site.inbox()).toMatchObject([{ id: 'r2', title: expect.stringContaining('not committed') }]);
  expect(existsSync(canary)).toBe(false);
});

test.for([
  { left: {}, isKept: false },
  { left: { [`${clone}/draft.js`]: '// unsaved\n' }, isKept: true },
])(
  'a discarded SPEC loses its request, and its clone unless that holds work ($isKept)',
  async ({ left, isKept }) => {
    const site = await openSpecSite({ tier: 'semi-auto' });
    await site.kickOff();
    await site.run();
    site.write(left);
    await discard(site.project, { id: 1 });
    await site.run();
    expect(await site.inbox()).toEqual([]);
    expect(site.has(clone)).toBe(isKept);
    expect(site.git('branch', '--list', branch)).toBe(branch);
  },
);

test('a repository with no commit holds the SPEC, and says so', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  site.git('checkout', '-q', '--orphan', 'empty');
  await site.run();
  expect(await site.item()).toMatchObject({
    stage: 'held',
    reason: expect.stringContaining('no commit yet'),
  });
});

test('a clone that is gone is made anew from the branch', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  site.play('coder', [write('first.js', '// first\n'), commit('feat: first'), bash('node -e 0')]);
  await site.run();
  await reject(site.project, 'r1');
  rmSync(join(site.root, '.moai/work'), { recursive: true });
  site.play('coder', implement);
  await site.run();
  expect(site.git('diff', '--name-only', 'main', branch, '--', ':!.moai/specs')).toBe('first.js\ngreet.js');
});

test('a session that cannot be resumed gives way to a new one', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  await site.run();
  rmSync(join(site.project.env.HOME ?? '', '.claude/projects'), { recursive: true });
  await requeue(site.project, { id: 1 });
  site.play('coder', implement);
  await site.run();
  expect((await site.item()).stage).toBe('done');
});

test('no turn begins once the daily budget is spent', async () => {
  const site = await openSpecSite({ config: 'limits: { dailyUsd: 1 }' });
  await site.kickOff();
  await addSpend(site.project.store, Date.now(), 1, loadConfig(site.root));
  expect(await site.run()).toMatchObject([{ reason: expect.stringContaining('budget of $1 is spent') }]);
  expect(site.requestsOf('coder')).toEqual([]);
});

test('a goal keeps the coder going after its checks pass, and holds the SPEC at its ceiling', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  expect(await site.moai('goal', 'arm', 'test -f never', '--spec', specId, '--max-turns', '1')).toMatchObject(
    { code: 0 },
  );
  site.play('coder', implement);
  await site.run();
  expect(site.requestsOf('coder').at(-1)?.text).toContain('test -f never');
  expect(await site.item()).toMatchObject({
    stage: 'held',
    reason: expect.stringMatching(/goal .* is not met.*moai requeue 1/),
  });
});

test('at semi-auto a commit outlasts its runner in the inbox, and moai commits no work unasked', async () => {
  const site = await openSpecSite({ tier: 'semi-auto', files: { 'greet.js': greeting } });
  await site.kickOff();
  const syncCommit = bash(`git commit -q --allow-empty -m "docs(${specId}): sync-phase artifacts"`);
  await site.run();
  expect(await site.inbox()).toMatchObject([
    { id: 'r1', title: expect.stringContaining('There is no commit') },
  ]);
  await approve(site.project, 'r1');
  site.play('syncer', [syncCommit]);
  await site.run();
  expect(await site.inbox()).toMatchObject([{ id: 'r2', kind: 'commit' }]);
  expect(site.git('rev-list', '--count', `main..${branch}`)).toBe('1');

  await approve(site.project, 'r2');
  site.play('syncer', [syncCommit]);
  await site.run();
  expect((await site.item()).stage).toBe('done');
  expect(site.git('log', '--format=%s', `main..${branch}`, '--', ':!.moai/specs')).toBe('');
  expect(site.git('rev-list', '--count', `main..${branch}`)).toBe('3');
});

test('a command of moai’s own ends when moai is killed', async () => {
  const sleep = sleeper();
  const site = await openSpecSite({ config: `setup: ${sleep.command}` });
  await site.kickOff();
  const runner = site.start('run');
  await expect.poll(sleep.count).toBe(1);
  runner.child.kill('SIGKILL');
  await expect.poll(sleep.count).toBe(0);
});

test('what an agent waits on stands first in the inbox', async () => {
  const site = await openSpecSite({ tier: 'semi-auto' });
  await site.kickOff();
  site.write(under('.moai/specs/SPEC-NEXT-001', specFiles('SPEC-NEXT-001')));
  await site.moai('spec', 'add', '.moai/specs/SPEC-NEXT-001');
  await site.run();
  expect((await site.inbox()).map(({ kind }) => kind)).toEqual(['turn', 'kickoff']);
});
