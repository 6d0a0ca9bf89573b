import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { showChanges } from '../../src/agents/show-commit.ts';
import { confinementOf } from '../../src/project/confinement.ts';
import { mergeBranch } from '../../src/workspace/merge.ts';
import { openRepository } from '../../src/workspace/repository.ts';
import { runConfined } from '../../src/workspace/run-confined.ts';
import { needsSandbox } from '../support/needs.ts';
import { scratch } from '../support/scratch.ts';
import { gitIn, openSpecSite } from '../support/spec-runs.ts';

async function open() {
  const site = await openSpecSite();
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
