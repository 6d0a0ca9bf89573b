// Each input is far larger than the heap that moai is given, so only a refusal that comes first can pass.
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/command.ts';
import { article, openSite } from '../support/site.ts';

async function openCapped() {
  const site = await openSite({ files: { 'a.md': article('A'), 'a.meta.yaml': '', 'rubrics/facts.md': '' } });
  site.env.NODE_OPTIONS = '--max-old-space-size=64';
  return site;
}

test.each([
  ['a.md', '1 MB'],
  ['a.meta.yaml', '1 MB'],
  ['rubrics/blog.md', '256 kB'],
  ['rubrics/facts.md', '256 kB'],
  ['.moai/config/pipeline.yaml', '256 kB'],
])('a huge %s is refused unread, naming the limit of %s', async (file, limit) => {
  const site = await openCapped();
  truncateSync(join(site.root, file), 2 ** 30);
  expect(await site.moai('review', 'a.md')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${file} has ${2 ** 30} bytes, over the limit of ${limit}`),
  });
});

test('an endless hook payload is denied, naming the limit', async () => {
  const { root, env } = await openCapped();
  const endless = openSync('/dev/zero', 'r');
  const ended = spawnSync(process.execPath, [cli, 'hook', 'PreToolUse'], {
    cwd: root,
    env,
    stdio: [endless, 'pipe', 'pipe'],
    encoding: 'utf8',
  });
  closeSync(endless);
  expect(ended).toMatchObject({ status: 2, stderr: expect.stringContaining('limit of 16 MB') });
});

test('a command nested thousands deep is denied, naming the limit', async () => {
  const site = await openCapped();
  expect(await site.json('explain', `${'echo $('.repeat(10_000)}ls${')'.repeat(10_000)}`)).toMatchObject({
    decision: 'deny',
    reason: expect.stringContaining('32 deep'),
  });
});
