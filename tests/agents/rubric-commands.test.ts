import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCodingSite } from '../support/coding.ts';
import { startMoai } from '../support/command.ts';
import { needsSandbox } from '../support/needs.ts';
import { scratch } from '../support/scratch.ts';

test("a rubric's command is confined once an agent's shell has had the project", async context => {
  needsSandbox(context);
  const outside = scratch();
  const site = await openCodingSite({
    files: {
      'rubrics/blog.md': '---\nchecks:\n  commands: [lint]\n---\n',
      'node_modules/.bin/lint': `#!/bin/sh\ntouch "${outside}/$(basename "$1")"; echo "$1:1: Too plain."; exit 1\n`,
      'before.md': 'Words.\n',
      'after.md': 'Words.\n',
    },
  });
  chmodSync(join(site.root, 'node_modules/.bin/lint'), 0o755);
  const check = (name: string) => startMoai(['check', name], { cwd: site.root, env: site.env }).ended;
  const finding = { code: 1, stdout: expect.stringContaining('Too plain.') };
  expect(await check('before.md')).toMatchObject(finding);
  await site.code();
  expect(await check('after.md')).toMatchObject(finding);
  expect(['before.md', 'after.md'].filter(name => existsSync(join(outside, name)))).toEqual(['before.md']);
});
