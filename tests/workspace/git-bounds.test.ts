import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { showChanges } from '../../src/agents/show-commit.ts';
import { confinementOf } from '../../src/project/confinement.ts';
import { mergeBranch } from '../../src/workspace/merge.ts';
import { changesBetween, openRepository } from '../../src/workspace/repository.ts';
import { isRunByGit } from '../../src/workspace/run-by-git.ts';
import { runConfined } from '../../src/workspace/run-confined.ts';
import { needsSandbox } from '../support/needs.ts';
import { scratch } from '../support/scratch.ts';
import { gitIn, openSpecSite } from '../support/spec-runs.ts';

async function open(folder?: string) {
  const site = await openSpecSite({ folder });
  const { root, env } = site.project;
  const canary = join(scratch(), 'canary');
  return {
    ...site,
    env,
    canary,
    plant: (file: string) => `printf '[core]\\nfsmonitor = touch ${canary}; false\\n' >> ${file}`,
    confined: (script: string) =>
      runConfined(script, { ...confinementOf(root, env), cwd: root, timeoutMs: 60_000 }),
  };
}

test("a script cannot lead the person's git to a configuration of its own, and can still commit", async context => {
  needsSandbox(context);
  const site = await open();
  const linked = join(scratch(), 'linked');
  site.git('worktree', 'add', '-q', linked);
  site.git('config', 'extensions.worktreeConfig', 'true');
  const { output } = await site.confined(
    [
      `cp -R .git own; ${site.plant('own/config')}`,
      'echo ../own > .git/commondir',
      'echo ../../../own > .git/worktrees/linked/commondir',
      site.plant('.git/config.worktree'),
      'mv .git moved && cp -R own .git',
      'git -c user.name=A -c user.email=a@example.com commit -q --allow-empty -m Inside',
    ].join('\n'),
  );
  site.git('status');
  gitIn(linked, site.env)('status');
  expect(existsSync(site.canary), output).toBe(false);
  expect(site.git('log', '-1', '--format=%s'), output).toBe('Inside');
});

test("a script cannot write a submodule's configuration", async context => {
  needsSandbox(context);
  const site = await open();
  const other = await openSpecSite();
  site.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', other.root, 'library');
  await site.confined(
    [
      site.plant('.git/modules/library/config'),
      'cp -R .git/modules/library own; echo "gitdir: ../own" > library/.git',
      `git config -f own/config --unset core.worktree; ${site.plant('own/config')}`,
    ].join('\n'),
  );
  site.git('status');
  expect(existsSync(site.canary)).toBe(false);
});

test("moai's own git obeys no repository that an agent has made inside the project", async () => {
  const site = await open();
  const fork = site.git('rev-parse', 'HEAD');
  const head = site.git('commit-tree', '-p', fork, '-m', 'Work', 'HEAD^{tree}');
  site.write({ 'inner/a.txt': 'a', 'inner/.gitattributes': '* filter=own\n' });
  const inner = gitIn(join(site.root, 'inner'), site.env);
  for (const step of ['init -q', 'add -A', 'commit -qm Start']) inner(...step.split(' '));
  for (const step of ['add inner', 'commit -qm Inner']) site.git(...step.split(' '));
  inner('config', 'filter.own.clean', `touch ${site.canary}; cat`);
  site.write({ 'inner/a.txt': 'b' });

  await showChanges([site.root], site.env);
  expect(existsSync(site.canary)).toBe(false);
  const merge = { branch: 'work', head, fork, message: 'Merge', withheld: [], replaceable: () => false };
  await mergeBranch(await openRepository(site.root, site.env), merge).catch(() => {});
  expect(existsSync(site.canary)).toBe(false);
  site.git('status');
  expect(existsSync(site.canary)).toBe(true);
});

test('a script cannot write the hooks or the settings that git takes from the working tree', async context => {
  needsSandbox(context);
  const site = await open();
  const files = {
    '.husky/_/pre-commit': '',
    '.husky/pre-push': '',
    'team.gitconfig': '[pull]\nrebase = true\n',
  };
  site.write(files);
  site.git('config', 'core.hooksPath', '.husky/_');
  site.git('config', 'include.path', '../team.gitconfig');
  await site.confined([...Object.keys(files), 'other'].map(name => `echo changed > ${name}`).join('\n'));
  for (const [name, text] of Object.entries(files)) expect(site.read(name)).toBe(text);
  expect(site.read('other')).toBe('changed\n');
});

test('a repository that a script makes in a project below the top is not used until a person has looked', async context => {
  needsSandbox(context);
  const site = await open('site');
  const prefix = async () => (await openRepository(site.root, site.env)).prefix;
  await site.confined('true');
  expect(await prefix()).toBe('site/');
  const { output } = await site.confined('git init -q');
  await site.confined('true');
  await expect(prefix(), output).rejects.toThrow('may have been made by an agent');
  rmSync(join(site.root, '.moai/state/unchecked-repository'), { recursive: true });
  expect(await prefix()).toBe('');
});

test("a merge and its undoing run nothing of a nested repository's, even where git is set to enter it", async () => {
  const site = await open();
  site.write({ 'inner/a.txt': 'a', 'inner/.gitattributes': '* filter=own\n', 'both.txt': 'first' });
  site.write({ '.gitmodules': '[submodule "inner"]\npath = inner\nurl = ./inner\nignore = none\n' });
  const inner = gitIn(join(site.root, 'inner'), site.env);
  const commit = (git: typeof inner) => {
    git('add', '-A');
    git('commit', '-qm', 'Step');
    return git('rev-parse', 'HEAD');
  };
  inner('init', '-q');
  const first = commit(inner);
  const fork = commit(site.git);
  site.write({ 'inner/a.txt': 'b', 'both.txt': 'theirs' });
  commit(inner);
  const head = commit(site.git);
  inner('reset', '-q', '--hard', first);
  site.git('reset', '-q', '--hard', fork);
  site.write({ 'both.txt': 'ours' });
  commit(site.git);
  site.git('config', 'submodule.recurse', 'true');
  site.git('config', 'submodule.active', '.');
  for (const key of ['clean', 'smudge']) inner('config', `filter.own.${key}`, `touch ${site.canary}; cat`);
  site.write({ 'inner/a.txt': 'c' });

  const merge = { branch: 'work', head, fork, message: 'Merge', withheld: [], replaceable: () => false };
  const repository = await openRepository(site.root, site.env);
  await expect(mergeBranch(repository, merge)).rejects.toThrow('both.txt');
  expect(existsSync(site.canary)).toBe(false);
  const flagged = (await changesBetween(repository, fork, head)).filter(isRunByGit);
  expect(flagged.map(({ path }) => path)).toEqual(['inner']);
});

test('a commit that waits for approval names hooks and nested repositories first, and shows no ignored file', async () => {
  const site = await open();
  const ignoreList = join(scratch({ list: 'private.txt\n' }), 'list');
  site.git('config', 'core.excludesFile', ignoreList);
  site.write({ 'web/.husky/pre-commit': 'true', 'inner/a.txt': 'a', 'b.txt': 'b', 'private.txt': 'unseen' });
  const inner = gitIn(join(site.root, 'inner'), site.env);
  for (const step of ['init -q', 'add -A', 'commit -qm Start']) inner(...step.split(' '));
  site.git('add', 'inner');
  const exhibits = await showChanges([site.root], site.env);
  expect(exhibits[0]?.text).toBe('inner\nweb/.husky/pre-commit');
  expect(JSON.stringify(exhibits)).not.toContain('unseen');
});
