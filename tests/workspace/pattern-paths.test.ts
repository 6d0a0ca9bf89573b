import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { confinementOf } from '../../src/project/confinement.ts';
import { runConfined } from '../../src/workspace/run-confined.ts';
import { scriptedEnv } from '../support/claude.ts';
import { needsSandbox } from '../support/needs.ts';
import { scratch } from '../support/scratch.ts';
import { openSpecSite } from '../support/spec-runs.ts';

function touchIn(project: string, home: string) {
  const top = scratch({ [`${project}/.moai/config/pipeline.yaml`]: '' });
  const root = join(top, project);
  const env = scriptedEnv('', join(top, home));
  const ended = runConfined('touch made', { ...confinementOf(root, env), cwd: root, timeoutMs: 60_000 });
  return { top, ended, isMade: () => existsSync(join(root, 'made')) };
}

test.for([
  ['old [1]/site', 'home', 'old [1]'],
  ['why?', 'home', 'why?'],
  ['site', 'h*me', 'h*me'],
])(
  'a check in %s with its home in %s is refused, naming the folder',
  async ([project, home, folder], context) => {
    needsSandbox(context);
    const { top, ended, isMade } = touchIn(project, home);
    await expect(ended).rejects.toThrow(`cannot protect ${join(top, folder)}. Give it a name`);
    expect(isMade()).toBe(false);
  },
);

test('a check writes in a project whose path has spaces, Japanese and other brackets', async context => {
  needsSandbox(context);
  const { ended, isMade } = touchIn("私の blog (it's {new})", 'home');
  expect(await ended).toMatchObject({ code: 0, confined: true });
  expect(isMade()).toBe(true);
});

test('no coder starts where the sandbox would drop its bounds', async context => {
  needsSandbox(context);
  const site = await openSpecSite({ folder: 'app [1]' });
  await site.kickOff();
  const { stdout, stderr } = await site.moai('run', '--until-idle');
  expect(stdout + stderr).toMatch(/cannot protect .*app \[1\]/);
  expect(site.requestsOf('coder')).toEqual([]);
});
