import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mergeSpec, specDiff } from '../../src/operator/spec-result.ts';
import { diffSections } from '../../src/operator/spec-result-sections.ts';
import { bash } from '../support/coding.ts';
import { gitIn, greeting, implement, type Move, openSpecSite, specId, write } from '../support/spec-runs.ts';

const rewrite = (name: string, content: string): Move[] => [
  cwd => ({ tool: 'Read', input: { file_path: join(cwd, name) } }),
  write(name, content),
];

test('a project in a folder of its repository is built, read with its changed tests first, and merged', async () => {
  const site = await openSpecSite({ folder: 'tools/my greeter' });
  await site.kickOff();
  site.play('coder', [
    ...rewrite('sum.test.js', '// gone\n'),
    write('.claude/settings.json', '{}'),
    ...implement,
  ]);
  await expect(mergeSpec(site.project, { id: 1 })).rejects.toThrow('it is running');
  await site.run();

  const { stdout } = await site.moai('spec', 'diff', specId.toLowerCase());
  expect(stdout).toMatch(
    /^-- Changes to existing tests.*\ndiff --git a\/tools\/my greeter\/sum\.test\.js[\s\S]+-- Code/,
  );
  expect(await site.moai('spec', 'merge', specId)).toMatchObject({
    code: 0,
    stdout: `Merged moai/${specId} into main.\n`,
  });
  expect(site.read('greet.js')).toBe(greeting);
  expect(site.git('status', '--porcelain')).toBe('');
  expect(site.has(`.moai/work/${specId}`)).toBe(false);
  expect((await site.moai('spec', 'diff', '1')).stdout).toBe(stdout);
});

test('a dirty tree, an ignored file in the way and a conflict are each named, and change nothing', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  site.play('coder', [write('keys.local', 'theirs\n'), bash('git add -f keys.local'), ...implement]);
  await site.run();
  const state = () => [site.git('rev-parse', 'HEAD'), site.git('status', '--porcelain', '-uall')];
  async function isRefused(cause: RegExp) {
    const before = state();
    await expect(mergeSpec(site.project, { id: 1 })).rejects.toThrow(cause);
    expect(state()).toEqual(before);
  }

  site.write({ 'README.md': '# Mine\n', 'keys.local': 'mine\n' });
  await isRefused(/uncommitted changes: README\.md, keys\.local/);
  expect(site.read('keys.local')).toBe('mine\n');
  site.git('add', '-f', 'keys.local', 'README.md');
  site.git('commit', '-q', '-m', 'Mine');
  await isRefused(/conflicts with your work in keys\.local/);
  expect(site.has(`.moai/specs/${specId}/plan.md`)).toBe(true);
});

test('changes to the constitution become proposals, and a merge leaves them out and runs no hook', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  const rubric = site.read('rubrics/plan.md');
  site.git('config', 'core.hooksPath', 'hooks');
  const slipIn: Move = cwd => {
    const clone = `.moai/work/${specId}`;
    site.write({
      [`${clone}/rubrics/plan.md`]: '- [any] Anything goes.\n',
      [`${clone}/hooks/post-merge`]: '#!/bin/sh\ntouch ran\n',
    });
    chmodSync(join(cwd, 'hooks/post-merge'), 0o755);
    gitIn(cwd, site.project.env)('add', 'rubrics', 'hooks');
    return bash('git status');
  };
  site.play('coder', [slipIn, ...implement]);
  await site.run();

  expect((await site.item()).reason).toContain('left out of a merge: rubrics/plan.md');
  expect(await site.inbox()).toMatchObject([{ kind: 'proposal', title: 'Proposal for rubrics/plan.md' }]);
  expect((await specDiff(site.project, 1))[0]).toMatchObject({ text: expect.stringContaining('+- [any]') });
  expect((await mergeSpec(site.project, { id: 1 })).text).toContain('rubrics/plan.md are left out');
  expect([site.read('rubrics/plan.md'), site.read('greet.js'), site.has('ran')]).toEqual([
    rubric,
    greeting,
    false,
  ]);
});

test('a plan that the user has since committed is no conflict with its completed copy', async () => {
  const site = await openSpecSite();
  await site.kickOff();
  const path = `.moai/specs/${specId}/spec.md`;
  site.play('coder', implement);
  site.play('syncer', rewrite(path, site.read(path).replace(/status: .*/, 'status: completed')));
  await site.run();
  site.git('add', '-A');
  site.git('commit', '-q', '-m', 'Keep the plan');
  await mergeSpec(site.project, { id: 1 });
  expect(site.read(path)).toContain('status: completed');
  expect(site.git('status', '--porcelain')).toBe('');
});

test('hooks and nested repositories lead a diff, before tests and code', () => {
  const changes = [
    { kind: 'added', path: 'src/a.js' },
    { kind: 'added', path: 'package.json' },
    { kind: 'added', path: 'web/.husky/pre-commit' },
    { kind: 'added', path: 'vendor/tool', isRepository: true },
  ] as const;
  const sections = diffSections(changes, { withheld: [], prefix: '', specFolder: 'specs', commands: [] });
  expect(sections.map(({ paths }) => paths)).toEqual([
    ['web/.husky/pre-commit', 'vendor/tool'],
    ['package.json'],
    ['src/a.js'],
  ]);
});
